"""The requests about the table that a page looks at."""

from collections.abc import Iterable

from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.moves import tokens
from spieltisch.api.text import t
from spieltisch.bots import bot_name, levels_for
from spieltisch.engine.messages import AddPlayer, ShowSeat
from spieltisch.engine.storage import DevicePlayer
from spieltisch.engine.table import DeviceTable
from spieltisch.kits.tuples import put
from spieltisch.protocol import requests
from spieltisch.protocol.nicks import clean_nick, nick_key
from spieltisch.referee.inputs import Input
from spieltisch.registry import Registry
from spieltisch.table import commands, lineup
from spieltisch.table.clock import TimeControl

HINT_LEVEL = "strong"


async def answer(table: DeviceTable, registry: Registry, request: requests.Request) -> object:
    """A move is answered by the state that it leads to, and anything else by the result."""
    row = table.row
    match request:
        case requests.Play(_, prompt, move):
            if table.driver is None:
                raise IllegalMove("not_started")
            await table.driver.run(commands.MakeMove(table.screen, request.id, prompt, tokens(move)))
        case requests.Hold(_, keys, lease):
            await table.running.run(commands.HoldKeys(table.screen, keys, lease))
        case requests.Pick():
            pass
        case requests.Suggest():
            return _suggest(table, registry)
        case requests.Undo():
            await _undo(table)
        case ShowSeat(_, seat):
            await table.show_seat(seat)
        case requests.AddBot(_, level):
            if level not in levels_for(table.game, registry.bots):
                raise Refusal("unknown_bot", t("error.unknown_bot", name=level))
            await _seat(table, DevicePlayer(bot_name(player.nick for player in row.seats), level))
        case AddPlayer(_, nick):
            if table.game.tick_rate:
                raise Refusal("one_screen", t("ui.offline.one_screen"))
            await _seat(table, DevicePlayer(clean_nick(nick)))
        case requests.RemoveBot(_, seat):
            table.check_not_playing()
            if not (0 <= seat < len(row.seats) and row.seats[seat].bot):
                raise Refusal("no_bot")
            await table.save(replace(row, seats=row.seats[:seat] + row.seats[seat + 1 :]))
        case requests.ChooseRole():
            await _choose_role(table, request)
        case requests.Configure():
            table.check_not_playing()
            timed = request.seconds is not None or request.bank is not None
            control = TimeControl.wished(
                table.game, request.seconds or 0, request.bank or 0, request.increment
            )
            lots = row.lots if request.lots is None else request.lots
            await table.save(replace(row, control=control if timed else row.control, lots=lots))
        case requests.Start():
            await table.begin(row.seats)
        case requests.Rematch(_, withdraw):
            if not withdraw and table.phase != "playing":
                await table.begin(row.seats[1:] + row.seats[:1])
        case requests.Say(text):
            await _command(table, text.strip())
        case _:
            raise needs_server()
    return None


def needs_server() -> Refusal:
    return Refusal("needs_server", t("ui.offline.needs_server"))


async def _seat(table: DeviceTable, player: DevicePlayer) -> None:
    table.check_not_playing()
    seats = table.row.seats
    if len(seats) >= table.game.seats[1]:
        raise Refusal("table_full")
    _check_unused(player.nick, seats)
    await table.save(replace(table.row, seats=(*seats, player)))


async def _choose_role(table: DeviceTable, wish: requests.ChooseRole) -> None:
    """Whoever has the device chooses for all who share it."""
    table.check_not_playing()
    row = table.row
    people = (place for place, player in enumerate(row.seats) if not player.bot)
    if not 0 <= (place := next(people) if wish.seat is None else wish.seat) < len(row.seats):
        raise Refusal("not_seated")
    choices = [player.choice for player in row.seats]
    role = lineup.choose(table.roles_on_offer(row), choices, place, wish.name, wish.team)
    await table.save(replace(row, seats=put(row.seats, place, replace(row.seats[place], choice=role))))


async def rename(table: DeviceTable, old: str, nick: str) -> None:
    """From the next match on."""
    if table.phase in ("open", "over") and nick != old:
        _check_unused(nick, [player for player in table.row.seats if player.nick != old])
        seats = (replace(player, nick=nick) if player.nick == old else player for player in table.row.seats)
        await table.save(replace(table.row, seats=tuple(seats)))


def _check_unused(nick: str, seats: Iterable[DevicePlayer]) -> None:
    if nick_key(nick) in (nick_key(player.nick) for player in seats):
        raise Refusal("nick_taken", t("error.nick_taken", nick=nick))


def _suggest(table: DeviceTable, registry: Registry) -> str:
    seat, runner = table.own_seat, table.running.runner
    if seat not in runner.position.on_turn:
        raise IllegalMove("not_your_turn")
    thinks = HINT_LEVEL in levels_for(table.game, registry.bots) and not table.game.tick_rate
    if not (thinks and (move := table.bots.answer(runner.question_for(seat, HINT_LEVEL)))):
        raise Refusal("no_hint")
    return " ".join(move)


async def _undo(table: DeviceTable) -> None:
    """Whoever else would have to agree sits beside the device."""
    if table.row.paused:
        raise IllegalMove("paused")
    if table.own_seat not in table.running.runner.may_undo:
        raise IllegalMove("no_undo")
    await table.running.run(commands.TakeBack(table.own_seat))


async def _command(table: DeviceTable, text: str) -> None:
    driver = table.running
    match text:
        case "/resign":
            await driver.run(commands.Submit(Input("resign", table.own_seat)))
        case "/draw":
            if len(table.screen.seats) < max(2, len(table.row.players)):
                raise Refusal("no_draw")
            await driver.run(commands.Submit(Input("draw")))
        case "/pause" | "/resume":
            await table.save(replace(table.row, paused=text == "/pause"))
            await table.keep_time()
        case _:
            raise needs_server()
