"""What a game of Schafkopf pays."""

from spieltisch import t
from spieltisch.kits.tricks import Entry, Line, Result, line, settle, signed
from spieltisch_games.schafkopf.contracts import PARTNER, WENZ
from spieltisch_games.schafkopf.state import HouseRules, State

SINGLE_GAME, BONUS = 50, 10
TO_WIN, SCHNEIDER_FREE = 61, 31


def reckon(state: State, options: HouseRules, *, given_up: bool = False) -> Result:
    contract, declarer = state.contract, state.declarer
    assert contract is not None and declarer is not None
    party = [seat for seat, plays in sorted(state.known_parties().items()) if plays]
    made, tricks = state.eyes_of(party), len(state.taken(party))
    conceded = len(state.tricks) - tricks
    won = not given_up and (not conceded if contract.tout else made >= TO_WIN)

    value = options.tariff if contract.game == PARTNER else SINGLE_GAME
    lines = [Line((contract.name,), str(value))]
    if not (contract.tout or given_up):
        schneider = 120 - made < SCHNEIDER_FREE - options.free_with_30 if won else made < SCHNEIDER_FREE
        for key, applies in (("schneider", schneider), ("schwarz", not (tricks and conceded))):
            if applies:
                value += BONUS
                lines.append(line(f"line.{key}", signed(BONUS)))
    held, runners = contract.order.run([card for seat in party for card in state.held(seat)])
    if runners >= (2 if contract.game == WENZ else 3):
        value += BONUS * runners
        lines.append(line("line.with" if held else "line.without", signed(BONUS * runners), number=runners))
    doublings = {"tout": contract.tout, "stoss": state.stoss is not None, "retour": state.retour is not None}
    for key, applies in doublings.items():
        if applies:
            value *= 2
            lines.append(line(f"line.{key}", value))

    points = settle(state.players, party, value if won else -value)
    lines.append(line("line.total", signed(points[declarer]), seat=party, count=len(party), value=value))
    key = f"verdict.{'tout_' if contract.tout else ''}{'won' if won else 'lost'}"
    verdict = t(
        key, seat=declarer, partner=sum(party) - declarer, count=len(party), eyes=made, others=120 - made
    )
    title = t("list.tout" if contract.tout else f"list.{contract.game}")
    return Result(Entry(title, points), verdict, tuple(lines))
