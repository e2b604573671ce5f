"""What the lobby begins with: one's own tables, invitations, and searches for an opponent."""

from collections.abc import Iterator
from functools import partial

from spieltisch.protocol import requests
from spieltisch.protocol.lists import SeekInfo
from spieltisch.protocol.lobby import Invitation
from spieltisch.protocol.replies import TableInfo
from spieltisch_clients import Client
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.drawing.canvas import BOLD, PLAIN, QUIET, Canvas, flow
from spieltisch_clients.terminal.drawing.faces import time_left_face
from spieltisch_clients.terminal.drawing.strips import button, label, paragraph
from spieltisch_clients.terminal.games import GameDirectory, usual_bot
from spieltisch_clients.terminal.own_tables import FollowedTables, is_asked_for_rematch
from spieltisch_clients.terminal.page import entry
from spieltisch_clients.terminal.pages.navigation import Navigation

_FOLDED_TABLES = 5
_GROUP = "company"


class Agenda:
    def __init__(
        self,
        client: Client,
        own: FollowedTables,
        games: GameDirectory,
        actions: Actions,
        navigation: Navigation,
    ) -> None:
        self._client, self._own, self._games = client, own, games
        self._actions, self._navigation = actions, navigation
        self._unfolded = False

    @property
    def ticks(self) -> bool:
        return any(info.ms_left is not None for info in self._own.by_urgency())

    def first_stop(self) -> str | None:
        """What needs an answer most."""
        stops = [
            *(f"own {info.id}" for info in self._own.waiting()),
            *(f"accept {invitation.table}" for invitation in self._client.invitations),
        ]
        return next(iter(stops), None)

    def leave(self, stop: str) -> None:
        for info in self._own.by_urgency():
            if stop == f"own {info.id}":
                self._actions.leave(info)

    def parts(self, room: int) -> Iterator[Canvas]:
        words, tables = self._games.words, self._own.by_urgency()
        shown = tables if self._unfolded else tables[:_FOLDED_TABLES]
        if tables:
            yield label(words("my_tables"), BOLD)
        yield from (self._table(info, room) for info in shown)
        if more := len(tables) - len(shown):
            unfold = partial(setattr, self, "_unfolded", True)
            yield entry("more tables", f"  {words('more', count=more)}", room, unfold, _GROUP, style=QUIET)
        for invitation in self._client.invitations:
            yield from self._invitation(invitation, room)
        for seek in self._client.seeking:
            yield from self._seek(seek, room)

    def _table(self, info: TableInfo, room: int) -> Canvas:
        words = self._games.words
        others = ", ".join(seat.nick for place, seat in enumerate(info.seats) if place != info.seat)
        text = " · ".join(filter(None, (self._games.title_of(info.game), others)))
        left = "" if info.ms_left is None else time_left_face(info.ms_left, words)
        return entry(
            f"own {info.id}",
            f"{'▶' if info.waits else ' '} {text}",
            room,
            partial(self._navigation.visit, info.id),
            _GROUP,
            words("my_tables.hint"),
            BOLD if info.waits else PLAIN,
            ending=" · ".join(filter(None, (words(_standing(info)), left))),
        )

    def _invitation(self, invitation: Invitation, room: int) -> Iterator[Canvas]:
        words, table = self._games.words, invitation.table
        key = "invited.slow" if invitation.slow else "invited"
        yield paragraph(words(key, nick=invitation.host, game=self._games.title_of(invitation.game)), room)
        accept = partial(self._actions.do, partial(self._navigation.join, table))
        decline = partial(self._actions.request, requests.Decline(table))
        choices = (
            button(f"accept {table}", words("accept"), accept, _GROUP),
            button(f"decline {table}", words("decline"), decline, _GROUP),
        )
        yield flow(choices, room)

    def _seek(self, seek: SeekInfo, room: int) -> Iterator[Canvas]:
        words, name = self._games.words, f"{seek.game} {seek.pace}"
        game = self._games.named(seek.game)
        title = game.title if game else seek.game
        yield paragraph(words("seeking", game=title, pace=words(f"pace.{seek.pace}")), room)
        stop = partial(self._actions.request, requests.CancelSeek(seek.game, seek.pace))
        choices = [button(f"unseek {name}", words("unseek"), stop, _GROUP)]
        if game and game.bots:
            bots = [usual_bot(game)] * max(1, game.seats[0] - 1)
            play = partial(self._navigation.begin, game, game.aliases.get(seek.game, {}), bots)
            choices.insert(0, button(f"meanwhile {name}", words("meanwhile"), play, _GROUP))
        yield flow(choices, room)


def _standing(info: TableInfo) -> str:
    """The key of a few words on how the table stands."""
    if info.unseen_end:
        return "standing.ended"
    if is_asked_for_rematch(info):
        return "standing.rematch"
    if info.my_turn:
        return "standing.my_turn"
    if info.paused:
        return "standing.paused"
    return "standing.ready" if info.waits else f"phase.{info.phase}"
