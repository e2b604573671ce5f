"""A game's options, before a table is opened."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from spieltisch.api.options import Option, OptionValue
from spieltisch.protocol.replies import GameInfo
from spieltisch.protocol.requests import Pace
from spieltisch_clients.lists import Lists
from spieltisch_clients.terminal.drawing.canvas import BOLD, QUIET, Canvas
from spieltisch_clients.terminal.drawing.look import Wording
from spieltisch_clients.terminal.drawing.strips import paragraph
from spieltisch_clients.terminal.games import GameDirectory, usual_bot
from spieltisch_clients.terminal.page import GAP, buttons
from spieltisch_clients.terminal.pages.navigation import Navigation
from spieltisch_clients.terminal.pages.settings import SettingsPage
from spieltisch_clients.terminal.window import Prompt, Window


def seats_of(game: GameInfo, words: Wording) -> str:
    least, most = game.seats
    players = words("players", count=least if least == most else f"{least}–{most}")
    return f"{players} · {words('minutes', count=game.minutes)}"


def option_title(name: str, words: Wording) -> str:
    return words.first(f"option.{name}.title", otherwise=name)


def switch_value(on: bool, words: Wording) -> str:
    return words("yes" if on else "no")


def option_value(option: Option, value: OptionValue, words: Wording) -> str:
    if option.longest is not None:
        return str(value) or "–"
    if isinstance(value, bool):
        return switch_value(value, words)
    return words.first(f"option.{option.name}.{value}", f"{option.name}.{value}", otherwise=str(value))


class NewTablePage(SettingsPage):
    def __init__(
        self,
        window: Window,
        game: GameInfo,
        games: GameDirectory,
        lists: Lists,
        navigation: Navigation,
        server: str | None,
    ) -> None:
        super().__init__(navigation.show_lobby)
        self._game, self._games, self._navigation, self._server = game, games, navigation, server
        self._options = {option.name: option.default for option in game.options}
        self._window, self._lists = window, lists
        self._pace: Pace = "quick"
        self._preset = ""
        self._level = usual_bot(game)
        self._opponents = game.seats[0] - 1

    def heading(self) -> str:
        return self._game.title

    def status(self) -> str:
        return self._games.words("keys.settings")

    def parts(self, columns: int) -> Iterable[Canvas]:
        game, words = self._game, self._games.wording(self._game.id)
        yield from (
            paragraph(game.blurb, columns, BOLD),
            paragraph(seats_of(game, words), columns, QUIET),
            GAP,
        )
        offered: list[tuple[str, Callable[[], object]]] = [(words("play"), partial(self._open, start=True))]
        if self._server and game.seats[1] > 1 and not game.room:
            offered.append((words("with_friends"), partial(self._open, start=False)))
        if seekable := self._server and game.seekable:
            offered.append((words("seek"), self._seek))
        offered += [
            (words("leaderboards"), partial(self._navigation.show_leaderboards, game.id)),
            (words("rules"), partial(self._navigation.show_rules, game.id)),
            (words("back"), self._navigation.show_lobby),
        ]
        yield from (buttons(columns, *offered), GAP)

        setting = partial(self.setting, columns)
        if game.seats[1] > 1 and game.bots and not game.room:
            counts = range(game.seats[0] - 1, game.seats[1])
            yield setting(
                words("opponents"), counts, self._opponents, str, partial(setattr, self, "_opponents")
            )
            name = partial(bot_name, words)
            yield setting(words("bot_level"), game.bots, self._level, name, partial(setattr, self, "_level"))
        if seekable:
            choose = partial(setattr, self, "_pace")
            yield setting(
                words("seek.pace"), list(game.paces), self._pace, self._spell_pace, choose, words("seek.help")
            )
        presets = {alias: words.first(f"alias.{alias}", otherwise="") for alias in game.aliases}
        presets = {"": words("standard")} | {alias: title for alias, title in presets.items() if title}
        if len(presets) > 1:
            yield setting(
                words("preset"), list(presets), self._preset, presets.__getitem__, self._take_preset
            )
        for option in game.options:
            yield self._option_line(option, columns, words)

    def _option_line(self, option: Option, columns: int, words: Wording) -> Canvas:
        title, value = option_title(option.name, words), self._options[option.name]
        change = partial(self._options.__setitem__, option.name)
        hint = words.first(f"option.{option.name}.help", otherwise="")
        if option.longest is not None:
            edit = partial(self._window.ask, Prompt(title, change), str(value))
            return self.text_setting(columns, title, str(value), edit, hint)
        spell = partial(option_value, option, words=words)
        return self.setting(columns, title, _values(option), value, spell, change, hint)

    def _spell_pace(self, pace: Pace) -> str:
        words, sought = self._games.words, (self._preset or self._game.id, pace)
        people = sum(seek.people for seek in self._lists.seeks if (seek.game, seek.pace) == sought)
        return words(f"pace.{pace}") + (f" · {words('seekers', count=people)}" if people else "")

    def _seek(self) -> None:
        self._navigation.seek(self._preset or self._game.id, self._pace)

    def _take_preset(self, alias: str) -> None:
        self._preset = alias
        self._options.update({option.name: option.default for option in self._game.options})
        self._options.update(self._game.aliases.get(alias, {}))

    def _open(self, *, start: bool) -> None:
        bots = [self._level] * self._opponents if start else None
        self._navigation.begin(self._game, dict(self._options), bots)


def bot_name(words: Wording, level: str) -> str:
    return words.first(f"bot.{level}", otherwise=level)


def _values(option: Option) -> Sequence[OptionValue]:
    if option.least is not None and option.most is not None:
        return range(option.least, option.most + 1)
    return option.values()
