"""The evening, the packs and the records of each released version."""

import json
import shutil
from contextlib import closing

import pytest

from spieltisch import Match
from spieltisch.registry import installed
from spieltisch.store.sqlite import sqlite3
from spieltisch.texts import folder_of
from spieltisch_clients import connect
from tests.serving import running_server
from tests.stored.evening import PASSWORD, in_this_process, seen_by, spieltisch
from tests.stored.versions import VERSIONS, as_far_as, databases, name_of, stored


@pytest.mark.parametrize("server", databases("database", ("as_it_is", "in_postgresql")), indirect=True)
async def test_a_database_opens_whole_and_its_matches_go_on(server, come_back):
    evening = server.notes
    assert "5 of 5 unfinished matches can go on" in spieltisch("db", "check", "--db", server.database)
    assert "https://example.org/imprint" in spieltisch("operator", "list", "--db", server.database)
    sunday = json.loads(spieltisch("pack", "export", "sunday", "--db", server.database))
    assert (sunday["id"], sunday["givens"]) == (evening["sunday"]["id"], evening["sunday"]["givens"])

    async with connect(server.url, "jürgen", password=PASSWORD) as jürgen:
        assert jürgen.table.id == evening["seen"]["jürgen"]["table"]["id"]

    people = {nick: await come_back(nick) for nick in evening["tokens"]}
    gus = people["gus"]
    # His seat holds the key `away` for one tick after his return, which may come at any moment.
    del evening["seen"]["gus"]["table"]["view"]["held"]
    for nick, then in evening["seen"].items():
        assert as_far_as(await seen_by(people[nick]), then) == then, nick

    for ending in evening["endings"].values():
        for nick, move in ending["moves"]:
            await people[nick].table.play(move)
        assert list(people[nick].table.outcome.ranks) == ending["ranks"]
    (ratings,) = await people["ada"].leaderboards("four-in-a-row")
    (then,) = evening["seen"]["ada"]["boards"]["four-in-a-row"]
    assert ratings.own.matches == 2
    assert [standing.matches for standing in ratings.top] == [2] * len(then.get("top", ()))

    skat = people["finn"].table
    for _ in range(2):
        await skat.play((await skat.my_turn())[0])
    await people["finn"].say("/resign")

    start = gus.table.view["body"]
    await gus.table.hold("go")
    await gus.wait_for(lambda: gus.table.view["body"] != start)
    await gus.say("/resign")

    # Each record is now part the old version's, and part today's.
    played = []
    for client in map(people.get, ("ada", "cleo", "eve", "finn", "gus")):
        for past in await client.past_matches():
            assert Match.replay(await client.record(past.id)).outcome.ranks == past.outcome.ranks
            played.append(past.game)
    assert played == ["four-in-a-row", "sudoku", "four-in-a-row", "mau-mau", "sudoku", "skat", "snake"]


async def test_a_stored_rating_from_matches_given_up_at_once_loses_its_place(tmp_path):
    first = VERSIONS[0] / "database"
    shutil.copy(first / "spieltisch.sqlite", tmp_path / "spieltisch.db")
    with closing(sqlite3.connect(tmp_path / "spieltisch.db")) as db, db:
        db.execute("DELETE FROM entries WHERE match = 1 AND number > 1")
    token = json.loads((first / "evening.json").read_text("utf-8"))["tokens"]["ada"]
    with running_server(tmp_path) as server:
        async with connect(server.url, token=token) as ada:
            (ratings,) = await ada.leaderboards("four-in-a-row")
    assert (list(ratings.top), ratings.own.matches) == ([], 1)


@pytest.mark.parametrize("folder", stored("packs/*"), ids=name_of)
def test_a_pack_is_imported_whole(folder, monkeypatch):
    monkeypatch.setattr("spieltisch.packs.workers._Local.run", in_this_process)
    then = [json.loads(line) for line in (folder / "pack.jsonl").read_text("utf-8").splitlines()]
    for file in ("pack.jsonl", "pack.csv"):
        spieltisch("pack", "import", then[0]["kind"], folder / file, "--pack", file)
        now = [json.loads(line) for line in spieltisch("pack", "export", file).splitlines()]
        assert as_far_as(now, then) == then


@pytest.mark.parametrize("record", stored("peers/*.json"), ids=name_of)
def test_a_record_of_peers_is_verified(record):
    *_, signed, verdict, result = spieltisch("replay", record).splitlines()
    assert signed.startswith("The signatures hold") and "ada, bob" in signed
    assert verdict in (
        "Every move has been checked.",
        "The audit has found everything as it was shown.",
        "The audit has found every shuffle, key, answer and move in order.",
    )
    assert result.startswith("Result: 1. ")


@pytest.mark.parametrize("kind", sorted(installed().generators))
def test_packs_of_every_earlier_generator_can_be_extended(kind):
    generator = installed().generator(kind)
    assert generator.continued_versions == tuple(range(1, generator.version))


def test_each_kind_of_puzzle_has_a_pack():
    assert {folder.name for folder in stored("packs/*")} >= set(installed().generators)


@pytest.mark.parametrize("game", sorted(installed().games))
def test_each_game_keeps_a_record_of_its_rules_that_replays(game):
    """The conformance kit sees to the snapshots, and to the records of earlier rules."""
    rules = installed().games[game]
    paths = list((folder_of(rules) / "records").glob(f"{game}-v{rules.version}-*.json"))
    assert paths, f"run: spieltisch check {game} --keep"
    for text in (path.read_text("utf-8") for path in paths):
        outcome, then = Match.replay(text).outcome, json.loads(text)["outcome"]
        assert (list(outcome.ranks), list(outcome.scores)) == (then["ranks"], then["scores"])
