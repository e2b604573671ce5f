"""From the command line to a running peer, and from its end to a record."""

import os
import secrets
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import trio
from msgspec.structs import asdict

from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import split_pairs
from spieltisch.cli.replay import result_line
from spieltisch.outputs import check_output, writing
from spieltisch.peers.chain.documents import Terms
from spieltisch.peers.chain.proof import record_of, verdict_of
from spieltisch.peers.codes import Code
from spieltisch.peers.dialer import HostAddress
from spieltisch.peers.guest import GuestPeer
from spieltisch.peers.host import HostPeer
from spieltisch.peers.journal import Journal
from spieltisch.peers.peer import Peer, PeerSettings
from spieltisch.protocol.nicks import clean_nick
from spieltisch.referee.referee import seat_game
from spieltisch.registry import installed
from spieltisch.server.tables.bots import BotPool
from spieltisch.store.location import database_path
from spieltisch.texts import Phrasebook
from spieltisch_clients.peer.driver import PeerDriver
from spieltisch_clients.peer.journal import JournalFile
from spieltisch_clients.peer.network import Address
from spieltisch_clients.peer.presentation import Presentation, tell
from spieltisch_clients.terminal.arguments import chosen_language
from spieltisch_clients.terminal.launch import first_error, login_name


@dataclass(frozen=True)
class Flags:
    """The flags that a host and a guest share."""

    settings: PeerSettings
    bots: BotPool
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
    ) -> "Flags":
        if record and (record.is_dir() or not os.access(record.parent, os.W_OK)):
            raise SpieltischError(f"{record} cannot be written")
        if record:
            check_output(record, database_path(db))
        nick = clean_nick(nick or (f"bot-{bot}"[:20] if bot else login_name()))
        bots = BotPool(installed())
        settings = PeerSettings(installed(), secrets.token_bytes, bots.react, nick, bot, patience)
        return cls(settings, bots, record, web, chosen_language(language), new, database_path(db))


def terms_of(
    name: str, pairs: list[str], seats: int | None, seconds: int | None, bank: int, increment: int
) -> Terms:
    game, options = installed().choose(name, split_pairs(pairs))
    if game.room:
        raise SpieltischError(f"{game.id} is played in a server's chat room, and not between peers")
    if game.seats[1] < 2 or (seats is not None and seats < 2):
        raise SpieltischError(
            f"peers need two seats or more; to play alone: spieltisch play --game {game.id}"
        )
    if bank and seconds:
        raise SpieltischError("a table has one clock; give either --seconds or --bank")
    if bank and game.tick_rate:
        raise SpieltischError(f"{game.id} runs in real time, so it has no use for --bank")
    if increment and not bank:
        raise SpieltischError("an increment is added to a bank; give --bank too")
    seats = seat_game(game, options, seats or max(game.seats[0], 2)).seat_count
    seconds = 0 if bank else game.move_seconds if seconds is None else seconds
    return Terms(game.id, game.version, asdict(options), seats, seconds, bank, increment, game.revision)


def host_table(flags: Flags, terms: Terms, seated: bool, listen: str | None, relay: str | None) -> None:
    settings = flags.settings
    settings.check_bot(settings.registry.games[terms.game])
    if settings.bot and not seated:
        raise SpieltischError("a bot needs a seat; give either --bot or --no-seat")
    if not (listen or relay):
        raise SpieltischError("say how guests reach you: --listen PORT, or --relay with a server's URL")
    address = Address.read(listen) if listen else None
    command = host_command(terms, seated, address, relay)
    _play(flags, command, lambda journal: HostPeer(journal, settings, terms, relay, seated), seated, address)


def host_command(terms: Terms, seated: bool, listen: Address | None, relay: str | None) -> str:
    """Stored journals are found by this very text."""
    clock = (terms.bank, terms.increment) if terms.bank else terms.seconds
    table = ", ".join(map(repr, (terms.game, sorted(terms.options.items()), terms.seats, clock, seated)))
    return f"('host', {table}, Ways(listen={listen!r}, relay={relay!r}))"


def join_command(words: str) -> str:
    return repr(("join", words))


def join_table(flags: Flags, typed: str, connect: str | None, relay: str | None) -> None:
    code = Code.read(typed)
    addresses = [HostAddress(str(Address.read(connect)))] if connect else []
    if relay and code.channel:
        addresses.append(HostAddress(relay, code.channel))
    if not addresses:
        raise SpieltischError(
            "this code has no number, so its host uses no relay; give --connect HOST:PORT"
            if relay
            else "say how to reach the host: --connect HOST:PORT, or --relay with the URL that it uses"
        )
    _play(
        flags,
        join_command(code.words),
        lambda journal: GuestPeer(journal, flags.settings, code.words, addresses),
    )


def _play(
    flags: Flags,
    command: str,
    make: Callable[[Journal], Peer],
    seated: bool = True,
    listen: Address | None = None,
) -> None:
    presentation = Presentation.chosen(
        bool(flags.settings.bot), flags.web, seated, flags.language, flags.folder
    )
    with closing(
        JournalFile.open(flags.folder, f"{command} {flags.settings.nick}", new=flags.new)
    ) as journal:
        peer = make(journal.read())
        driver = PeerDriver(peer, journal.add, flags.bots, listen, partial(_keep_record, peer, flags))
        try:
            trio.run(presentation.run, driver)
        except* SpieltischError as group:
            if not peer.verifier:
                journal.discard()
            raise first_error(group) from None
        if driver.record_kept or (not peer.verifier and isinstance(peer, HostPeer)):
            journal.discard()
    _report(peer, flags)


def _record_path(peer: Peer, flags: Flags) -> Path:
    assert peer.verifier
    return flags.folder / f"{peer.verifier.game.id}-{peer.verifier.roster.fingerprint}-{peer.member}.json"


def _keep_record(peer: Peer, flags: Flags) -> None:
    """Until this has worked, the journal stays, and the same command tries again."""
    assert peer.verifier
    text = record_of(peer.verifier).to_json()
    for path in filter(None, (_record_path(peer, flags), flags.record)):
        with writing(path, flags.database) as file:
            file.write(text.encode())


def _report(peer: Peer, flags: Flags) -> None:
    if not (verifier := peer.verifier):
        return
    if not (verdict := verifier.verdict):
        raise SpieltischError(
            "the match is not over; the same command goes on with it, while the others wait"
        )
    book = Phrasebook.of(type(verifier.game), flags.language, [p.nick for p in verifier.roster.players])
    tell(f"record: {flags.record or _record_path(peer, flags)}")
    if verdict.kind != "fair":
        raise SpieltischError(book.say(verdict_of(verifier)))
    tell(book.say(verdict_of(verifier)))
    tell(result_line(verifier.outcome, book))
