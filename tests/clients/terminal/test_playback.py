import trio

from spieltisch_clients.terminal.playback import Playback


async def test_steps_stay_for_their_time_and_offers_wait_for_the_last(autojump_clock, nursery):
    shown = []
    playback = Playback(lambda frame: shown.append((trio.current_time(), frame.scene, *frame.state)))
    nursery.start_soon(playback.run)
    steps = [{"scene": "full trick", "ms": 1000}, {"scene": "taken", "ms": 500}]
    playback.receive({"steps": steps, "events": [], "offers": []}, "after")
    playback.receive({}, "next")
    await trio.sleep(5)
    assert shown == [
        (0, "full trick", "seat", "events"),
        (1, "taken", "seat"),
        (1.5, "after", "steps", "offers"),
        (1.5, "next"),
    ]


async def test_match_time_runs_on_until_there_is_an_outcome(autojump_clock):
    playback = Playback(lambda frame: None)
    playback.receive({"now": 4000}, {})
    await trio.sleep(2)
    assert (playback.now(), playback.now(standing=True)) == (6000, 4000)
    playback.receive({"now": 7000, "outcome": {}}, {})
    await trio.sleep(2)
    assert playback.now() == 7000


async def test_only_the_bank_of_the_seat_on_turn_runs_and_not_before_the_steps_are_shown(autojump_clock):
    playback = Playback(lambda frame: None)
    state = {"now": 5000, "on_turn": [1], "deadlines": [37_000], "banks": [60_000, 30_000]}
    playback.receive(state, {"panels": []})
    await trio.sleep(1)
    assert [playback.time_left(seat) for seat in (0, 1)] == [60_000, 30_000]
    await trio.sleep(9)
    assert [playback.time_left(seat) for seat in (0, 1)] == [60_000, 22_000]
    assert playback.time_left(1, standing=True) == 30_000
