"""What goes into the list: the game with its house rules, or the Ramsch."""

from spieltisch import Text, t
from spieltisch.kits.matadors import GRAND, NULL, Reckoning, reckon, reckon_lost
from spieltisch.kits.tricks import Entry, Line, Result, eyes, line, signed
from spieltisch_games.skat.state import HouseRules, State

BONUS = 50
DEFENDERS_BONUS = {3: 40, 4: 30}
MARCH = 120
BOCK_ROUND = 3


def game(state: State, options: HouseRules, at_table: int) -> Result:
    contract, seat = state.contract, state.declarer
    assert contract is not None and seat is not None
    tricks, made = len(state.taken([seat])), state.eyes_of([seat]) + eyes(state.skat.cards)
    played = reckon(
        contract,
        seat,
        state.held(seat) + state.skat.cards,
        eyes=made,
        tricks=tricks,
        conceded=len(state.tricks) - tricks,
        bid=state.auction.bid,
    )
    return _entered(state, options, at_table, played, sixty=made == 60 and contract.game != NULL)


def lost_game(state: State, options: HouseRules, at_table: int, verdict: Text) -> Result:
    """It has ended early, and its eyes are not counted."""
    contract, seat = state.contract, state.declarer
    assert contract is not None and seat is not None
    played = reckon_lost(contract, state.held(seat) + state.skat.cards, verdict, bid=state.auction.bid)
    return _entered(state, options, at_table, played, sixty=False)


def _entered(state: State, options: HouseRules, at_table: int, played: Reckoning, *, sixty: bool) -> Result:
    contract, seat = state.contract, state.declarer
    assert contract is not None and seat is not None
    lines, score = [_skat(state), *played.lines], played.value
    for key, applies in (("kontra", state.kontra is not None), ("re", state.re), ("bock", state.bock_games)):
        if applies:
            score *= 2
            lines.append(line(f"line.{key}", score))
    if not played.won:
        score *= -2
        lines.append(line("matadors.lost_double", signed(score)))
    points = {seat: score}
    if options.scoring == "tournament":
        points[seat] += BONUS if played.won else -BONUS
        lines.append(line("line.won" if played.won else "line.lost", signed(points[seat]), bonus=BONUS))
        if not played.won:
            # At a table of four the dealer gets it too.
            others = [other for other in range(len(state.hands)) if other != seat and other not in state.gone]
            points |= dict.fromkeys(others, DEFENDERS_BONUS[at_table])
            lines.append(line("line.others", signed(DEFENDERS_BONUS[at_table])))
    triggers = _bock_triggers(state, options, played, sixty)
    lines += [line(f"line.{trigger}") for trigger in triggers]
    title = t("list.hand" if contract.hand else "list.game", game=contract.game, value=played.value)
    return Result(Entry(title, points, bock_after(state, len(triggers))), played.verdict, tuple(lines))


def ramsch(state: State) -> Result:
    made = {seat: state.eyes_of([seat]) for seat in state.players}
    last = state.tricks[-1].winner
    assert last is not None
    made[last] += eyes(state.skat.cards)
    lines = [_skat(state), *(line("line.eyes", made[seat], seat=seat) for seat in state.players)]
    maidens = [seat for seat in state.players if not state.taken([seat])]
    if len(maidens) == 2:
        points, verdict = {last: MARCH}, t("verdict.march", seat=last)
    else:
        most = max(made.values())
        score = -most * (2 if maidens else 1)
        points = {seat: score for seat in state.players if made[seat] == most}
        verdict = t("verdict.ramsch", seat=list(points), count=len(points), eyes=most)
        lines += [line("line.maiden", signed(score), seat=seat) for seat in maidens]
    return Result(Entry(t("ramsch"), points, bock_after(state)), verdict, tuple(lines))


def bock_after(state: State, new_rounds: int = 0) -> tuple[int]:
    """Every deal uses up a Bock game, and new rounds queue behind the rest."""
    return (max(state.bock_games - 1, 0) + BOCK_ROUND * new_rounds,)


def _bock_triggers(state: State, options: HouseRules, played: Reckoning, sixty: bool) -> list[str]:
    assert state.contract is not None
    happened = {
        "bock_sixty": sixty,
        "bock_grand_hand": played.won and state.contract.game == GRAND and state.contract.hand,
        "bock_kontra": state.kontra is not None and not played.won,
        "bock_re": state.re,
        "bock_hundred": played.value >= 100,
    }
    return [trigger for trigger, did in happened.items() if did and getattr(options, trigger)]


def _skat(state: State) -> Line:
    return line("line.skat", card=list(state.skat.cards))
