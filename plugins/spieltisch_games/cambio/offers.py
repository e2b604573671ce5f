"""What may be played in Cambio, and why the rest may not."""

from collections.abc import Iterator

from spieltisch import Move, Text, t
from spieltisch.kits.cards import rank_of
from spieltisch_games.cambio.state import POWERS, State, points_of


def is_looking(view: State, seat: int) -> bool:
    return any(one.is_only_for(seat) for one in view.glimpses)


def waited_for(state: State) -> tuple[int, ...]:
    if state.phase == "memorise":
        return state.unready
    if state.giver is not None:
        return (state.giver,)
    return () if state.phase == "snap" or (state.race and state.race.claims) else (state.turn,)


def due(view: State, seat: int) -> Iterator[str | Move]:
    """The most cautious move comes first."""
    match view.task:
        case "memorise":
            yield "done" if is_looking(view, seat) else "look"
        case "draw":
            yield "draw" if view.can_draw else "pass"
            if view.knocker is None:
                yield "knock"
        case "place":
            yield from ("discard", *view.places(seat))
        case "give":
            yield from ("skip", *view.places(seat))
        case "power":
            yield from ("skip", *_uses(view, seat))
        case "looking":
            yield "done"
        case "queen":
            yield "done"
            if view.knocker is None or not set(view.chosen) & set(view.places(view.knocker)):
                yield "swap"


def _uses(view: State, seat: int) -> Iterator[str | Move]:
    # The knocker's cards may be looked at, but not moved.
    others = view.places(
        *(one for one in (view.unfrozen if view.power == "jack" else view.present) if one != seat)
    )
    if view.power in ("own", "other"):
        yield from view.places(seat) if view.power == "own" else others
        return
    for own in view.places(seat):
        for other in others:
            yield from ((own, other), (other, own))


def snaps(view: State, seat: int) -> list[Move]:
    race = view.race
    if race is None or seat in race.tried or seat == view.knocker:
        return []
    return [("snap", str(race.number), place) for place in view.places(*view.unfrozen)]


def objection(view: State, seat: int, move: Move) -> Text | None:
    frozen = () if view.knocker is None else view.places(view.knocker)
    if move[0] == "snap":
        if view.race is None or move[1:2] != (str(view.race.number),):
            return t("refusal.too_late")
        if seat in view.race.tried:
            return t("refusal.one_try")
        return t("refusal.frozen" if seat == view.knocker or move[-1] in frozen else "refusal.no_card")
    if seat not in waited_for(view):
        return t("error.not_your_turn")
    if move == ("knock",) and view.knocker is not None:
        return t("refusal.knocked")
    if (move, view.task) == (("swap",), "queen") or (view.power == "jack" and set(move) & set(frozen)):
        return t("refusal.frozen")
    return advice(view, seat)


def advice(view: State, seat: int) -> Text:
    """What a seat on turn is to do."""
    if view.task == "power":
        return t(f"power.{view.power}")
    if view.task == "place" and view.drawn:
        card = view.drawn.face.value
        return t(f"place.{POWERS.get(rank_of(card), 'plain')}", points=str(points_of(card)).replace("-", "−"))
    if view.task == "memorise" and is_looking(view, seat):
        return t("status.looking")
    return t("status.last" if view.task == "draw" and view.knocker is not None else f"status.{view.task}")
