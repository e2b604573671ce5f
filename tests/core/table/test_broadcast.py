import pytest

from spieltisch import EVERYONE, Secret
from spieltisch.api.context import Context
from spieltisch.referee import referee
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.table.audience import Broadcast, Recipient, Timing
from spieltisch_games.four_in_a_row import FourInARow


@pytest.mark.parametrize(
    ("tell", "knowing"),
    [
        (lambda ctx: ctx.say("drew", card="HT"), [True, True, True]),
        (lambda ctx: ctx.flash(EVERYONE, "drew", card="HT"), [True, True, True]),
        (lambda ctx: ctx.say("drew", card=Secret("HT", 0)), [True, False, False]),
        (lambda ctx: ctx.whisper(0, "drew", card="HT"), [True, False, False]),
        (lambda ctx: ctx.whisper(1, "drew", card="HT"), [False, True, False]),
        (lambda ctx: ctx.log_as("draw", Secret("HT", 0)), [True, False, False]),
    ],
)
def test_viewers_share_what_is_told_only_where_it_is_public(tell, knowing):
    game, chance = FourInARow(FourInARow.options_type(), 2), KeyedChance(b"", 0)
    position = referee.begin(game, referee.header_of(game), chance).position
    tell(ctx := Context(chance))
    transition = referee.Transition(position, Input("move", 0), ctx.events, [], ctx.logged or ("draw",))
    broadcast = Broadcast(transition, Timing(0))
    frames = [broadcast.frame(Recipient("view", seats)) for seats in ((0,), (1,), ())]
    assert [b"HT" in frame for frame in frames] == knowing
