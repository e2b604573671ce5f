"""Our side of `scripts/bench-server` still runs. No time is judged here, and no peer is installed."""

import asyncio

import pytest

from benchmarks import archive, compare, crowd, drivers, mix, servers, slow, spectators
from benchmarks.playing import seated
from benchmarks.report import Report, Target


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("benchmarks")
    token = archive.fill(folder / servers.DATABASE, 200)
    slow_token = slow.fill(folder / servers.DATABASE, 100)
    with servers.spieltisch(folder) as server:
        yield server, token, slow_token


def test_every_measurement_gives_its_figures(filled, monkeypatch):
    server, token, slow_token = filled
    monkeypatch.setattr(slow, "VISITS", 1)
    monkeypatch.setattr(slow, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(archive, "TABLES", 2)
    monkeypatch.setattr(archive, "ASKED", 2)
    monkeypatch.setattr(spectators, "VISITS", 1)
    monkeypatch.setattr(spectators, "FRAMES", 1)
    monkeypatch.setattr(crowd, "MOVE_SECONDS", 0.2)
    assert asyncio.run(archive.measure(server, token, 0, 0)).keys() == archive.HEADINGS.keys()
    assert asyncio.run(slow.measure(server, slow_token)).keys() == slow.HEADINGS.keys()
    assert asyncio.run(spectators.measure(server, 3)).keys() == spectators.HEADINGS.keys()
    figures = asyncio.run(crowd.measure(server, sum(crowd.MIX.values()) + 2, 0.5))
    assert figures["moves"] >= figures["tables"] == len(crowd.MIX)
    assert asyncio.run(mix.measure(server, len(mix.GAMES), 0, 40))["bytes_a_move"] > 100


def test_a_match_stays_within_its_bytes(filled):
    server, *_ = filled

    async def bytes_a_move(name):
        async with seated(server, compare.CONTENDERS[name].driver, 1, name[-6:]) as (driver,):
            before, line = sum(wire.bytes for wire in driver.wires), drivers.lines()[0]
            for turn, column in enumerate(line.columns):
                await driver.drop(turn % 2, column)
            await driver.again(line.winner)
            return (sum(wire.bytes for wire in driver.wires) - before) / len(line.columns)

    a_third_of_boardgame_io = 540
    assert asyncio.run(bytes_a_move("spieltisch-views")) < a_third_of_boardgame_io
    assert asyncio.run(bytes_a_move("spieltisch-scenes")) < a_third_of_boardgame_io


def test_only_a_missed_binding_target_fails_a_report():
    report = Report("Title", "Server", {"ms": "Wait"}, {"ours": [{"ms": 1}, {"ms": 9}, {"ms": 2}]})
    report.targets.append(Target("Aim", 2, "under", 2, binding=False))
    assert report.holds
    assert "| ours | 2 |" in report.markdown()
    assert "| Aim | 2 | the aim: under 2 | no |" in report.markdown()
    report.targets.append(Target("Target", 2, "at least", 3))
    assert not report.holds
