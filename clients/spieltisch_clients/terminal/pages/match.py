"""The table while a match is on it."""

from collections.abc import Iterator
from functools import partial

from spieltisch.protocol import requests
from spieltisch_clients import Table
from spieltisch_clients.terminal.actions import Actions
from spieltisch_clients.terminal.drawing import colours
from spieltisch_clients.terminal.drawing.canvas import Canvas, Hit, Node
from spieltisch_clients.terminal.drawing.faces import description
from spieltisch_clients.terminal.drawing.look import Look, Wording
from spieltisch_clients.terminal.drawing.strips import button, label
from spieltisch_clients.terminal.drawing.table import NamePlate, TableFrame, draw_table
from spieltisch_clients.terminal.drawing.viewport import Viewport
from spieltisch_clients.terminal.example import goal_of
from spieltisch_clients.terminal.games import GameDirectory
from spieltisch_clients.terminal.held_keys import HeldKeys
from spieltisch_clients.terminal.hint import HintPart, parts_of
from spieltisch_clients.terminal.message_log import MessageLog
from spieltisch_clients.terminal.own_tables import is_asked_for_rematch
from spieltisch_clients.terminal.page import Page
from spieltisch_clients.terminal.playback import Playback, PlaybackFrame
from spieltisch_clients.terminal.results import rating_of, result_of
from spieltisch_clients.terminal.selection import Selection
from spieltisch_clients.terminal.window import MenuItem, Prompt, Window

_BROWSER_KEYS = {
    " ": "space", "esc": "Escape", "left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp",
    "down": "ArrowDown",
}  # fmt: skip
_GOAL_MOVES = 8
"""The goal stands under the plates for about so many moves of each seat."""


class MatchPage(Page):
    chatty = False

    def __init__(
        self,
        window: Window,
        table: Table,
        games: GameDirectory,
        actions: Actions,
        log: MessageLog,
        playback: Playback,
        held_keys: HeldKeys,
    ) -> None:
        super().__init__()
        self.table = table
        self.frame = PlaybackFrame({"panels": []}, {})
        self._window, self._games, self._actions = window, games, actions
        self._log, self._playback, self._held_keys = log, playback, held_keys
        self._selection = Selection()
        self._sheets = Viewport()
        self._seek_lit = True
        self._suggested: str | None = None
        """The bot's move, until this seat has moved."""

    @property
    def ticks(self) -> bool:
        timed = "deadlines" in self.frame.state or any(
            node["is"] == "clock" for node in self._selection.nodes
        )
        return timed and self.table.info.phase == "playing"

    @property
    def on_turn(self) -> bool:
        return self.frame.state.get("seat") in self.frame.state.get("on_turn", ())

    @property
    def _unhurried(self) -> bool:
        """As in a puzzle: the cursor stays where it is put, and quick keys and clicks count one by one."""
        return self._selection.sticky or len(self.table.info.players) == 1

    @property
    def _words(self) -> Wording:
        return self._games.wording(self.table.game, [player.nick for player in self.table.info.players])

    def show(self, frame: PlaybackFrame) -> None:
        if frame.state.get("seat") is None or "outcome" in frame.state:
            panels = [panel for panel in frame.scene["panels"] if panel["is"] != "pad"]
            frame = frame._replace(scene=frame.scene | {"panels": panels})
        if any(frame.state.get(name) != self.frame.state.get(name) for name in ("seat", "prompt")):
            self._suggested = None
        was_on_turn, self.frame = self.on_turn, frame
        self._selection.show(frame.scene, (*frame.state.get("offers", ()), *frame.state.get("notes", ())))
        self._seek_lit |= self.on_turn and not (was_on_turn and self._unhurried)
        if "outcome" in frame.state:
            self.cursor.id = "again"

    def assists(self) -> list[MenuItem]:
        info, game = self.table.info, self._games.by_id.get(self.table.game)
        if not info.assists or info.seat is None:
            return []
        hint = MenuItem("F5", self._words("suggest"), partial(self._actions.do, self._suggest))
        undo = MenuItem("F6", self._words("undo"), partial(self._actions.do, self.table.undo))
        return [hint, undo] if game and "strong" in game.bots else [undo]

    async def _suggest(self) -> None:
        prompt = self.frame.state.get("prompt")
        move = self._suggested or await self.table.suggest()
        if prompt == self.frame.state.get("prompt"):
            self._suggested, self._seek_lit = move, False
            self.cursor.id = self._hint_parts()[0].id

    def _hint_parts(self) -> list[HintPart]:
        return parts_of(self._suggested, self._look()) if self._suggested else []

    def heading(self) -> str:
        return self._games.title_of(self.table.game)

    def status(self) -> str:
        words, state, info = self._words, self.frame.state, self.table.info
        if info.peer and info.peer.notice and info.phase != "over" and "outcome" not in state:
            return words.say(info.peer.notice)
        if info.phase in ("stopped", "set_aside") or info.paused:
            return words.say(["error.paused" if info.paused else f"error.{info.phase}", {}])
        if info.aborted and len(info.players) > 1:
            return words.say(["notice.aborted", {}])
        if outcome := state.get("outcome"):
            return (
                f"{result_of(outcome['ranks'], state.get('seat'), words)} {words.say(outcome.get('reason'))}"
            )
        if info.undo_by is not None and info.seat is not None:
            key = "undo.waiting" if info.seat in info.undo_agreed else "undo.asked"
            return words(key, seat=info.undo_by)
        if parts := self._hint_parts():
            return words("suggested", move=" → ".join(part.name for part in parts))
        flashes = map(words.say, state.get("flashes", ()))
        status, on_turn = self.frame.scene.get("status"), state.get("on_turn", [])
        own = " ".join((*flashes, words.say(status))).strip()
        if self.on_turn:
            return own or words.first("prompt", otherwise=words("your_turn"))
        match status:
            case [_, {"seat": named}] if [named] == on_turn:
                return own
        return f"{words('waiting_for', seat=on_turn)} {own}".strip() if on_turn else own

    def hint(self, hit: Hit) -> str:
        return description(hit.node, self._look()) if hit.node else hit.hint

    def draw(self, columns: int, rows: int) -> Canvas:
        log = self._log.lines(rows, with_events=True, table=self.table.id)
        notice = " ".join(self._notices())
        around = TableFrame(
            self._plates(), log, self._buttons(), self.cursor.id, self.viewport, self._sheets, notice
        )
        canvas = draw_table(self.frame.scene, self._look(), around, columns, rows)
        for part in self._hint_parts():
            if hit := canvas.hit(part.id):
                canvas.restyle(hit.shown, lambda style: style._replace(ground=colours.HINTED))
        return canvas

    def _notices(self) -> Iterator[str]:
        words, info = self._words, self.table.info
        if len(self.table.history) < _GOAL_MOVES * len(info.players) and info.phase == "playing":
            yield from filter(None, [goal_of(words)])
        if info.pack:
            yield words("packs.place", name=info.pack.name, number=info.pack.number, size=info.pack.size)
        if info.unranked:
            yield words.say(info.unranked)
        if info.rating and "outcome" in self.frame.state:
            yield rating_of(info.rating, words)
        if is_asked_for_rematch(info):
            nicks = ", ".join(info.seats[place].nick for place in info.rematch)
            yield words("rematch.asked", nicks=nicks, count=len(info.rematch))

    def settle(self, hits: list[Hit]) -> bool:
        before, path = self.cursor.id, self._selection.path
        hit = self.cursor.settle(hits, to_lit=self._seek_lit and not (self._selection.sticky and before))
        self._seek_lit = False
        if hit and hit.node and hit.id != before and not path:
            self._selection.follow(hit.node)
        return self.cursor.id != before

    def scroll(self, rows: int) -> None:
        super().scroll(rows)
        self._sheets.y += rows

    def move_to(self, hit: Hit) -> None:
        self.cursor.go(hit)
        if hit.node:
            self._selection.follow(hit.node)

    def key(self, key: str, hit: Hit | None) -> bool:
        selection = self._selection
        keyed = selection.keyed(_BROWSER_KEYS.get(key, key))
        if key == "esc" and self.table.info.undo_agreed and self.table.info.seat is not None:
            self._actions.do(partial(self.table.undo, refuse=True))
        elif key == "esc":
            selection.clear()
        elif keyed and not (key == "enter" and hit and hit.node):
            self.use(keyed, "press")
        elif key == "enter" and selection.confirmable and hit and hit.node and not hit.lit:
            self._play(selection.confirm())
        elif len(key) == 1 and key.isalnum() and (field := self._field()):
            self._type_into(field, key)
        else:
            return False
        return True

    def use(self, node: Node, gesture: str) -> None:
        if node["id"] in self._selection.held:
            self._held_keys.press(self.table, node["token"])
        elif gesture != "press":
            self._play(self._selection.make(node.get(gesture)))
        elif node["is"] == "input":
            self._type_into(node)
        else:
            self._play(self._selection.press(node))

    def drop(self, start: Node, end: Node) -> None:
        if self._selection.is_chosen(start) and end.get("token"):
            self._play(self._selection.press(end))

    def _look(self) -> Look:
        return Look(self._words, self._selection, self._playback.now(standing=self.table.info.paused))

    def _field(self) -> Node | None:
        if self._selection.needs_field:
            return {"is": "input", "id": "own field", "text": self._words("word")}
        fields = (node for node in self._selection.nodes if node["is"] == "input")
        return next(fields, None) if self._selection.offers else None

    def _type_into(self, field: Node, typed: str = "") -> None:
        def answer(text: str) -> None:
            self._play(self._selection.enter(field, text) if text else None)

        self._window.ask(Prompt(self._words.say(field["text"]), answer), typed)

    def _play(self, move: str | None) -> None:
        if move is None:
            return
        if self._unhurried:
            self._window.hold_keys()
            self._actions.do(partial(self._play_and_go_on, move))
        else:
            self._actions.request(requests.Play(self.table.id, self.frame.state.get("prompt", 0), move))

    async def _play_and_go_on(self, move: str) -> None:
        try:
            await self.table.play(move)
        finally:
            self._window.release_keys()

    def _buttons(self) -> list[Canvas]:
        words, selection = self._words, self._selection
        made = [
            button(
                f"spare {token}", words.first(f"token.{token}", otherwise=token), partial(self._spare, token)
            )
            for token in selection.spare_tokens
        ]
        if selection.needs_field and (field := self._field()):
            made.append(button("own field", words("word"), partial(self._type_into, field)))
        if selection.question:
            made.append(label(words.say(selection.question)))
        if selection.confirmable:
            made.append(button("own confirm", words("confirm"), lambda: self._play(selection.confirm())))
        if selection.chosen and not selection.sticky:
            made.append(button("own cancel", words("cancel"), selection.clear))
        if "outcome" in self.frame.state or self.table.info.phase in ("stopped", "set_aside"):
            leave = partial(self._actions.leave, self.table.info)
            made += [*self._again(), button("own leave", words("leave"), leave)]
        elif self.table.seat is None:
            made.append(label(words("watching")))
        return made

    def _again(self) -> Iterator[Canvas]:
        """The button stays while the others are asked, so that a second Enter changes nothing."""
        words, table, info = self._words, self.table, self.table.info
        if info.seat is None:
            if info.hosting and not info.peer:
                yield button("again", words("again"), partial(self._actions.do, table.start))
        elif not info.peer or info.peer.may_rematch:
            asking, people = info.seat in info.rematch, sum(not seat.bot for seat in info.seats)
            key = "rematch.waiting" if asking else "rematch" if people > 1 else "again"
            if info.pack and info.pack.solved and info.pack.number < info.pack.size:
                key = "packs.next"
            yield button("again", words(key), partial(self._actions.do, table.rematch))
            if asking:
                withdraw = partial(self._actions.do, partial(table.rematch, withdraw=True))
                yield button("own withdraw", words("rematch.withdraw"), withdraw)

    def _spare(self, token: str) -> None:
        self._play(self._selection.press_spare(token))
        self._seek_lit = True

    def _plates(self) -> list[NamePlate]:
        words, state = self._words, self.frame.state
        outcome, plates = state.get("outcome"), []
        for seat, player in enumerate(self.table.info.players):
            remark = words("you") if seat == state.get("seat") else ""
            if player.gone or not (player.online or player.bot):
                remark = words("gone" if player.gone else "away")
            if outcome and len(outcome["ranks"]) > 1:
                remark = words("place", number=outcome["ranks"][seat])
            on_turn, info = seat in state.get("on_turn", ()), self.table.info
            left = self._playback.time_left(seat, standing=info.paused) if on_turn or info.bank else None
            plates.append(NamePlate(player.nick, remark, on_turn, left))
        return plates
