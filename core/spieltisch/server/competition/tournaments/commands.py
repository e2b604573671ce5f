"""`/tournament` and `/tables`: all that a tournament's page does, as typed words."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import asdict

from spieltisch.api.errors import Refusal
from spieltisch.api.options import join_quoted
from spieltisch.api.text import t
from spieltisch.protocol import requests
from spieltisch.protocol import tournaments as messages
from spieltisch.protocol.codec import read_request
from spieltisch.protocol.nicks import nick_key
from spieltisch.protocol.tournaments import PairingInfo, TournamentInfo
from spieltisch.registry import Registry
from spieltisch.server.accounts.people import Link, Person
from spieltisch.server.competition.tournaments import typed_terms
from spieltisch.server.competition.tournaments.evenings import MOST_TABLES
from spieltisch.server.competition.tournaments.organising import Organising
from spieltisch.server.competition.tournaments.showing import Showing
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.lobby.commands.games import options_in
from spieltisch.server.routing import routes_of
from spieltisch.server.tables.attendance import Attendance
from spieltisch.tournament.terms import refusal

USAGES = {
    "new": "FORMAT GAME [TERM=VALUE…] [OPTION…]",
    "set": "ID [TERM=VALUE…] [OPTION…]",
    "name": "ID WORDS…",
    "show": "ID [ROUND]",
    "join": "ID",
    "leave": "ID",
    "remove": "ID NICK",
    "bot": "ID [LEVEL]",
    "apart": "ID NICK NICK [no]",
    "start": "ID",
    "stop": "ID",
    "end": "ID",
    "correct": "ID ROUND TABLE SCORE:SCORE… [RANK:RANK…] NOTE…",
    "organiser": "ID NICK",
    "tables": "ID COUNT",
    "csv": "ID [results]",
}
MOST_LINES = 40
"""Of the standings, and of a round's tables. One's own is always told."""

_PLAIN = {
    "join": "join_tournament",
    "leave": "leave_tournament",
    "start": "start_round",
    "stop": "end_round",
    "end": "end_tournament",
}


class TournamentCommands:
    def __init__(
        self, registry: Registry, organising: Organising, showing: Showing, attendance: Attendance
    ) -> None:
        self._registry = registry
        self._showing = showing
        self._attendance = attendance
        self._routes = routes_of(organising)

    @command("tables", "COUNT GAME [OPTION…]", "organiser")
    async def open_tables(self, call: CommandCall) -> None:
        count, name = call.number(0, 1, MOST_TABLES), call.words[1]
        options = options_in(self._registry.find_game(name)[0], join_quoted(call.words[2:]))
        wish = requests.Open(name, options, access="invitation", sit=False)
        call.person.notify("tables", ids=[await self._attendance.open(call.link, wish) for _ in range(count)])

    @command("tournament", "[ACTION…]")
    async def tournament(self, call: CommandCall) -> None:
        link, person, action = call.link, call.person, call.rest().partition(" ")[0].lower()
        match action, *call.words[1:]:
            case ("",):
                await self._list(link)
            case ("new", format, game, *words):
                terms = typed_terms.new(self._registry, format, game, words)
                view = await self._ask(link, {"type": "create_tournament", "terms": terms})
                person.notify("tournament_made", id=view.tournament.id)
            case ("show", named):
                _show(person, await self._showing.get(link, messages.GetTournament(named)))
            case ("show", named, _):
                round = call.number(2, 1, 10**6)
                _show_pairings(person, await self._showing.round(link, messages.GetRound(named, round)), None)
            case ("csv", named) | ("csv", named, "results"):
                export = messages.ExportTournament(named, "results" if call.words[2:] else "standings")
                person.notify("tournament_csv", csv=(await self._showing.export(link, export))[1:])
            case (_, named, *words) if action in USAGES and action != "new":
                info = (await self._showing.get(link, messages.GetTournament(named))).tournament
                await self._ask(link, {"tournament": named, **self._request(info, action, words)})
                person.notify("done")
            case _ if action in USAGES:
                raise _usage(action)
            case _:
                for name, usage in USAGES.items():
                    person.notify(
                        "help", usage=f"/tournament {name} {usage}", help=t(f"tournament.help.{name}")
                    )

    async def _ask(self, link: Link, message: dict[str, object]) -> messages.TournamentView:
        """Typed words pass the same checks as the page's message."""
        request = read_request(message)
        return cast(messages.TournamentView, await self._routes[type(request)].answer(link, request))

    def _request(self, info: TournamentInfo, action: str, words: Sequence[str]) -> dict[str, object]:
        match action, *words:
            case (_,) if action in _PLAIN:
                return {"type": _PLAIN[action]}
            case ("set", _, *_):
                return {
                    "type": "change_tournament",
                    "terms": typed_terms.changed(self._registry, info.terms, words),
                }
            case ("name", *_):
                return {"type": "change_tournament", "terms": asdict(info.terms) | {"name": " ".join(words)}}
            case ("remove", _, *_):
                return {"type": "leave_tournament", "player": _number(info, " ".join(words))}
            case ("bot",) | ("bot", _):
                return {"type": "enter_bot", "level": "".join(words).lower() or "normal"}
            case ("apart", one, other) | ("apart", one, other, "no"):
                players = [_number(info, one), _number(info, other)]
                return {"type": "keep_apart", "players": players, "undo": len(words) > 2}
            case ("correct", round, table, scores, *note) if _figures(f"{round}:{table}:{scores}"):
                ranks = _figures(note[0]) if note and ":" in note[0] else []
                where = {"round": _figures(round)[0], "table": _figures(table)[0]}
                result = {"scores": _figures(scores), "ranks": ranks, "note": " ".join(note[bool(ranks) :])}
                return {"type": "correct_result", **where, **result}
            case ("organiser", nick):
                return {"type": "hand_over_tournament", "nick": nick}
            case ("tables", count) if _figures(count):
                return {"type": "add_tables", "count": _figures(count)[0]}
        raise _usage(action)

    async def _list(self, link: Link) -> None:
        for one in (await self._showing.listed(link))[:MOST_LINES]:
            link.person.notify("tournament_listed", **_heading(one), count=one.players)
        link.person.notify("tournament_help")


def _usage(action: str) -> Refusal:
    return Refusal("usage", t("error.usage", usage=f"/tournament {action} {USAGES[action]}"))


def _figures(word: str) -> list[int | float]:
    """Of `12:-3:0,5`. It is empty if one of them is no number."""
    try:
        numbers = [float(part.replace(",", ".")) for part in word.split(":")]
    except ValueError:
        return []
    return [int(number) if number.is_integer() else number for number in numbers]


def _number(info: TournamentInfo, nick: str) -> int:
    """A bot's nick may be typed without its space."""
    for player in sorted(info.players, key=lambda player: player.bot is not None):
        if nick_key(nick) in (nick_key(player.nick), nick_key(player.nick.replace(" ", ""))):
            return player.number
    raise refusal("not_a_player", nick=nick[:40])


def _heading(one: TournamentInfo | messages.TournamentSummary) -> dict[str, object]:
    return {
        "id": one.id,
        "name": one.terms.name or one.terms.game,
        "format": t(f"tournament.format.{one.terms.format}"),
        "phase": t(f"tournament.phase.{one.phase}", round=one.round),
    }


def _show(person: Person, view: messages.TournamentView) -> None:
    info, own = view.tournament, view.you.player
    person.notify("tournament_listed", **_heading(info), count=len(info.players))
    _show_pairings(person, info.pairings, own)
    nicks = {player.number: player.nick for player in info.players}
    for line, place in enumerate(info.standings):
        if line < MOST_LINES or place.player == own:
            figures = [
                t("tournament.figure_value", figure=t(f"tournament.figure.{name}"), value=_plain(name, value))
                for name, value in zip(info.figures, place.figures, strict=True)
            ]
            person.notify("tournament_place", place=place.place, nick=nicks[place.player], figures=figures)
    for words in (*(note.text for note in info.notes[-MOST_LINES:]), *filter(None, [info.obstacle])):
        person.notify("tournament_note", note=words)


def _plain(figure: str, value: float) -> float | str:
    minutes, tenths = divmod(int(value) // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}" if figure == "ms" else value


def _show_pairings(person: Person, pairings: Sequence[PairingInfo], own: int | None) -> None:
    for line, pairing in enumerate(pairings):
        if line < MOST_LINES or (own and any(seat.player == own for seat in pairing.seats)):
            seats = [one.nick if one.score is None else f"{one.nick} {one.score}" for one in pairing.seats]
            state = t(f"tournament.state.{pairing.state}")
            key = "tournament_pairing" if pairing.number else "tournament_byes"
            person.notify(key, number=pairing.number, seats=seats, state=state)
