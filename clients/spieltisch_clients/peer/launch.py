"""From the command line to a running peer, and from its end to a record."""

import os
import secrets
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.replay import result_line
from spieltisch.outputs import check_output, writing
from spieltisch.peers.chain.proof import record_of, verdict_of
from spieltisch.peers.codes import Code
from spieltisch.peers.dialer import HostAddress
from spieltisch.peers.guest import GuestPeer
from spieltisch.peers.host import HostPeer
from spieltisch.peers.journal import Journal
from spieltisch.peers.peer import Peer, PeerSettings
from spieltisch.peers.plan import TablePlan
from spieltisch.peers.table_link import TableLink
from spieltisch.protocol.nicks import clean_nick
from spieltisch.registry import installed
from spieltisch.server.tables.bots import BotPool
from spieltisch.store.location import database_location, default_file, file_of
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

    def presentation(self, seated: bool) -> Presentation:
        return Presentation.chosen(bool(self.settings.bot), self.web, seated, self.language, self.folder)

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
        db: str | None,
    ) -> "Flags":
        if record and (record.is_dir() or not os.access(record.parent, os.W_OK)):
            raise SpieltischError(f"{record} cannot be written")
        # Journals are files on this machine, also where the database is not.
        database = file_of(database_location(db)) or default_file()
        if record:
            check_output(record, database)
        nick = clean_nick(nick or (f"bot-{bot}"[:20] if bot else login_name()))
        bots = BotPool(installed())
        settings = PeerSettings(installed(), secrets.token_bytes, bots.react, nick, bot, patience)
        return cls(settings, bots, record, web, chosen_language(language), new, database)


def host_table(flags: Flags, plan: TablePlan, listen: str | None) -> None:
    if not (listen or plan.relay):
        raise SpieltischError("say how guests reach you: --listen PORT, or --relay with a server's URL")
    address = Address.read(listen) if listen else None
    presentation = flags.presentation(plan.seated)
    if plan.waits and presentation.kind == "lines":
        raise SpieltischError("with --wait you start the match, which needs a terminal or --web")
    _play(flags, presentation, host_command(plan, address), partial(HostPeer, plan=plan), address)


def host_command(plan: TablePlan, listen: Address | None) -> str:
    """Stored journals are found by this very text."""
    terms = plan.terms
    clock = (terms.bank, terms.increment) if terms.bank else terms.seconds
    seating = (plan.seated, plan.waits, plan.bots) if plan.waits or plan.bots else plan.seated
    table = ", ".join(map(repr, (terms.game, sorted(terms.options.items()), terms.seats, clock, seating)))
    return f"('host', {table}, Ways(listen={listen!r}, relay={plan.relay!r}))"


def join_command(words: str) -> str:
    return repr(("join", words))


def join_table(
    flags: Flags, typed: str, connect: str | None, relay: str | None, accepts_keeper: bool
) -> None:
    flags = replace(flags, settings=replace(flags.settings, accepts_keeper=accepts_keeper))
    link = TableLink.read(typed) if TableLink.is_meant(typed) else None
    code, relay = (link.code, relay or link.relay) if link else (Code.read(typed), relay)
    addresses = [HostAddress(str(Address.read(connect)))] if connect else []
    if relay and code.channel:
        addresses.append(HostAddress(relay, code.channel))
    if not addresses:
        raise SpieltischError(
            "this code has no number, so its host uses no relay; give --connect HOST:PORT"
            if relay
            else "say how to reach the host: --connect HOST:PORT, or --relay with the URL that it uses"
        )
    make = partial(GuestPeer, words=code.words, addresses=addresses)
    _play(flags, flags.presentation(seated=True), join_command(code.words), make)


def _play(
    flags: Flags,
    presentation: Presentation,
    command: str,
    make: Callable[[Journal, PeerSettings], Peer],
    listen: Address | None = None,
) -> None:
    with closing(
        JournalFile.open(flags.folder, f"{command} {flags.settings.nick}", new=flags.new)
    ) as journal:
        peer = make(journal.read(), replace(flags.settings, stays=presentation.stays))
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
    book = installed().translations.phrasebook(
        type(verifier.game), flags.language, [p.nick for p in verifier.roster.players]
    )
    tell(f"record: {flags.record or _record_path(peer, flags)}")
    if verdict.kind != "fair":
        raise SpieltischError(book.say(verdict_of(verifier)))
    tell(book.say(verdict_of(verifier)))
    tell(result_line(verifier.outcome, book))
