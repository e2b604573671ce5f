"""No request costs more for a long match, or when it is asked again."""

import gc
import weakref

import msgpack
import pytest

from spieltisch.protocol import requests
from spieltisch.referee import chronicle
from spieltisch.server.competition import replays
from spieltisch.server.lobby import catalogue
from spieltisch.server.net import websocket
from spieltisch.store.tables import ROOM_PREFIX
from spieltisch_clients.scenes import patched
from tests.core.server.harness import refused, told, until, win_four


def counted(monkeypatch, holder, name):
    calls, function = [], getattr(holder, name)
    monkeypatch.setattr(holder, name, lambda *arguments: calls.append(1) or function(*arguments))
    return calls


async def test_a_connection_masks_only_the_end_of_the_log_and_no_public_move(server, monkeypatch):
    ada = await server.guest("ada")
    (table,) = await server.match("race", ada)
    for _ in range(300):
        await table.play("roll")
    masked, spelled = counted(monkeypatch, chronicle, "mask"), counted(monkeypatch, chronicle, "spelled")
    again = (await server.guest(token=ada.token)).table
    assert (len(again.history), len(again.events), len(masked), len(spelled)) == (300, 200, 200, 0)


async def test_peeking_loads_no_table(server):
    red, _ = await server.match("four-in-a-row", *await server.guests("ada", "bob"))
    await server.start()
    async with server.raw() as raw:
        info = (await raw.ask({"type": "peek", "table": red.id}))["result"]
    assert (info["phase"], len(info["seats"]), server.parts.tables.loaded) == ("playing", 2, {})


async def test_rules_are_rendered_once_in_whatever_language_they_are_asked_for(server, monkeypatch):
    rendered, ada = counted(monkeypatch, catalogue._MARKDOWN, "render"), await server.guest("ada")
    pages = {(await ada.texts("mau-mau", language)).rules_html for language in ("en", "en", "xx", "yy")}
    assert (len(pages), len(rendered)) == (1, 1)


@pytest.mark.parametrize("kept", [0, 8])
async def test_the_pages_of_a_replay_add_up_to_the_whole(server, monkeypatch, kept):
    ada, bob = await server.guest("ada", wants="scene"), await server.guest("bob")
    await win_four(*await server.match("four-in-a-row", ada, bob))
    (past,) = await ada.past_matches()
    whole = await ada.ask(requests.Replay(past.id))
    monkeypatch.setattr(replays, "PAGE_BYTES", 400)
    monkeypatch.setattr(replays, "KEPT", kept)
    frames, pages, scene = [], [{"more": True}], None
    while pages[-1].get("more"):
        pages.append(await ada.ask(requests.Replay(past.id, len(frames))))
        frames += pages[-1]["frames"]
    assert len(pages) > 3 and "more" not in whole and msgpack.packb(frames) == msgpack.packb(whole["frames"])
    for frame in frames:
        scene = patched(scene, frame["scene"])
    assert scene == ada.table.scene


async def test_a_person_can_ask_for_only_so_many_records_at_once(server, clock):
    ada, bob = await server.guests("ada", "bob")
    await win_four(*await server.match("four-in-a-row", ada, bob))
    (past,) = await ada.past_matches()
    for _ in range(60):
        await ada.record(past.id)
    with refused("too_fast"):
        await ada.record(past.id)


async def test_nobody_can_go_to_the_table_of_a_room_game(server):
    ada, bob = await server.guests("ada", "bob")
    await ada.say("/g hangman giraffe")
    with refused("unknown_table"):
        await bob.say(f"/at {ROOM_PREFIX}lobby")
    await bob.say("/g giraffe")
    await server.settle()
    assert ada.room.game is None and told(ada, "game")


async def test_a_connection_and_a_table_go_without_the_garbage_collector(server, clock, monkeypatch):
    parsers, begin = weakref.WeakSet(), websocket.Protocol.__init__
    monkeypatch.setattr(
        websocket.Protocol,
        "__init__",
        lambda self, *given, **more: parsers.add(self) or begin(self, *given, **more),
    )
    gc.disable()
    try:
        ada = await server.guest("ada")
        (seen,) = await server.match("race", ada)
        table = weakref.ref(server.parts.tables.loaded[seen.id])
        assert len(parsers) == 1
        await server.hang_up(ada)
        await server.jump(700)
        await until(lambda: table() is None and not parsers)
    finally:
        gc.enable()
