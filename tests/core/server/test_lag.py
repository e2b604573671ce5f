import pytest
import trio

from spieltisch.server.net.websocket import Socket
from tests.core.server.harness import until
from tests.core.toys import Race


@pytest.mark.parametrize(("most", "credit"), [(250, 120), (100, 100), (0, 0)])
async def test_the_server_times_a_ping_and_credits_the_next_move(server, clock, monkeypatch, most, credit):
    lags, answer = [], Socket._heed
    pongs = []

    def slow_pong(self, event):
        clock.jump(0.12)
        answer(self, event)
        pongs.append(event)

    class Timed(Race):
        lag_credit = most

        def apply(self, state, seat, move, ctx):
            lags.append(ctx.lag)
            return state

    monkeypatch.setattr(Socket, "_heed", slow_pong)
    await server.start(Timed)
    (table,) = await server.match("race", await server.guest("ada"))
    await table.play("up")
    await until(lambda: pongs or not most)
    await trio.lowlevel.checkpoint()
    await table.play("up")
    assert lags == [0, pytest.approx(credit, abs=10)]
    assert bool(pongs) == bool(most)
