"""From the command line to a running peer, and from its end to a record."""

import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio
from msgspec.structs import asdict

from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import split_pairs
from spieltisch.bots import levels_for
from spieltisch.chain.documents import Terms
from spieltisch.chain.proof import record_of, verdict_of
from spieltisch.cli.replay import result_line
from spieltisch.outputs import check_output, writing
from spieltisch.protocol.nicks import clean_nick
from spieltisch.referee.referee import seat_game
from spieltisch.registry import installed
from spieltisch.server.hosting.workers import Workers
from spieltisch.store.database import database_path
from spieltisch.texts import Phrasebook
from spieltisch_clients.peer import direct, relayed
from spieltisch_clients.peer.codes import Code
from spieltisch_clients.peer.direct import Address
from spieltisch_clients.peer.door import Ways
from spieltisch_clients.peer.guest import Dial, GuestPeer, check_bot
from spieltisch_clients.peer.host import HostPeer
from spieltisch_clients.peer.journal import Journal
from spieltisch_clients.peer.peer import Peer, Setting
from spieltisch_clients.peer.stage import Stage, tell
from spieltisch_clients.terminal.launch import first_error, login_name
from spieltisch_clients.terminal.plan import chosen_language


@dataclass(frozen=True)
class Wishes:
    """The flags that a host and a guest share."""

    setting: Setting
    record: Path | None
    web: bool
    language: str
    new: bool
    database: Path

    @property
    def folder(self) -> Path:
        return self.database.parent / "peer"

    @classmethod
    def of(
        cls,
        bot: str | None,
        record: Path | None,
        web: bool,
        nick: str | None,
        language: str | None,
        patience: float,
        new: bool,
        db: Path | None,
    ) -> "Wishes":
        if record and (record.is_dir() or not os.access(record.parent, os.W_OK)):
            raise SpieltischError(f"{record} cannot be written")
        if record:
            check_output(record, database_path(db))
        nick = clean_nick(nick or (f"bot-{bot}"[:20] if bot else login_name()))
        setting = Setting(installed(), Workers(installed()), nick, bot, patience)
        return cls(setting, record, web, chosen_language(language), new, database_path(db))


def host_table(
    wishes: Wishes,
    name: str,
    pairs: list[str],
    seats: int | None,
    seconds: int | None,
    seated: bool,
    listen: str | None,
    relay: str | None,
) -> None:
    registry, bot = wishes.setting.registry, wishes.setting.bot
    game, options = registry.choose(name, split_pairs(pairs))
    if game.room:
        raise SpieltischError(f"{game.id} is played in a server's chat room, and not between peers")
    if game.seats[1] < 2 or (seats is not None and seats < 2):
        raise SpieltischError(
            f"peers need two seats or more; to play alone: spieltisch play --game {game.id}"
        )
    seats = seat_game(game, options, seats or max(game.seats[0], 2)).seat_count
    check_bot(bot, levels_for(game, registry.bots), game.id)
    if bot and not seated:
        raise SpieltischError("a bot needs a seat; give either --bot or --no-seat")
    if not (listen or relay):
        raise SpieltischError("say how guests reach you: --listen PORT, or --relay with a server's URL")
    ways = Ways(Address.read(listen) if listen else None, relay)
    terms = Terms(
        game.id, game.version, asdict(options), seats, game.move_seconds if seconds is None else seconds
    )
    command = repr(("host", game.id, sorted(terms.options.items()), seats, terms.seconds, seated, ways))
    _play(wishes, command, lambda journal: HostPeer(journal, wishes.setting, terms, ways, seated), seated)


def join_table(wishes: Wishes, typed: str, connect: str | None, relay: str | None) -> None:
    code = Code.read(typed)
    dials: list[Dial] = [partial(direct.dial, Address.read(connect))] if connect else []
    if relay and code.channel:
        dials.append(partial(relayed.call, relay, code.channel))
    if not dials:
        raise SpieltischError(
            "this code has no number, so its host uses no relay; give --connect HOST:PORT"
            if relay
            else "say how to reach the host: --connect HOST:PORT, or --relay with the URL that it uses"
        )
    command = repr(("join", code.words))
    _play(wishes, command, lambda journal: GuestPeer(journal, wishes.setting, code.words, dials), True)


def _play(wishes: Wishes, command: str, make: Callable[[Journal], Peer], seated: bool) -> None:
    stage = Stage.chosen(bool(wishes.setting.bot), wishes.web, seated, wishes.language, wishes.folder)
    with closing(Journal.open(wishes.folder, f"{command} {wishes.setting.nick}", new=wishes.new)) as journal:
        peer = make(journal)
        try:
            trio.run(stage.run, peer, partial(_keep_record, peer, wishes))
        except* SpieltischError as group:
            if not peer.witness:
                journal.discard()
            raise first_error(group) from None
        if peer.ended.is_set() or (not peer.witness and isinstance(peer, HostPeer)):
            journal.discard()
    _report(peer, wishes)


def _record_path(peer: Peer, wishes: Wishes) -> Path:
    assert peer.witness
    return wishes.folder / f"{peer.witness.game.id}-{peer.witness.roster.fingerprint}-{peer.member}.json"


def _keep_record(peer: Peer, wishes: Wishes) -> None:
    """Until this has worked, the journal stays, and the same command tries again."""
    assert peer.witness
    text = record_of(peer.witness).to_json()
    for path in filter(None, (_record_path(peer, wishes), wishes.record)):
        with writing(path, wishes.database) as file:
            file.write(text.encode())


def _report(peer: Peer, wishes: Wishes) -> None:
    if not (witness := peer.witness):
        return
    if not (verdict := witness.verdict):
        raise SpieltischError(
            "the match is not over; the same command goes on with it, while the others wait"
        )
    book = Phrasebook.of(type(witness.game), wishes.language, [p.nick for p in witness.roster.players])
    tell(f"record: {wishes.record or _record_path(peer, wishes)}")
    if verdict.kind != "fair":
        raise SpieltischError(book.say(verdict_of(witness)))
    tell(book.say(verdict_of(witness)))
    tell(result_line(witness.outcome, book))
