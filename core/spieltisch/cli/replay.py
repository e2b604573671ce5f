"""`spieltisch replay`."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from spieltisch.api.errors import SpieltischError
from spieltisch.api.options import spell_pairs
from spieltisch.api.outcome import Outcome
from spieltisch.api.secret import EVERYONE, Secret
from spieltisch.api.text import Text, t
from spieltisch.referee.masking import map_secrets, mask, plain
from spieltisch.referee.record import BadRecord, Record
from spieltisch.referee.record import replay as transitions_of
from spieltisch.registry import installed
from spieltisch.texts import Phrasebook
from spieltisch.watchdog import Hung, watchdog

LARGEST_RECORD = 64 * 2**20


def replay(
    file: Annotated[Path, typer.Argument(help="A match's record as JSON, or - for standard input.")],
    language: Annotated[str, typer.Option(help="The language of the game's texts.")] = "en",
) -> None:
    """Play a record through the rules, and print its moves, its events and its result.

    The record of a match between peers has its signatures verified first.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    language, record = installed().translations.chosen(language), _read(file)
    try:
        with watchdog(installed()):
            for line in _story(record, language):
                print(printable(line))
    except Hung as hung:
        raise BadRecord(f"the record does not replay: {hung}") from None


def printable(line: str) -> str:
    """A record may come from anyone, and a terminal obeys control characters."""
    return "".join(letter if letter.isprintable() or letter == "\xa0" else "\ufffd" for letter in line)


def _read(file: Path) -> Record:
    from spieltisch.decoding import lines_of

    with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
        data = source.read(LARGEST_RECORD + 1)
    if len(data) > LARGEST_RECORD:
        raise SpieltischError(f"a record has at most {LARGEST_RECORD // 2**20} MiB")
    text = "".join(lines_of(io.BufferedReader(io.BytesIO(data))))
    if not text.strip():
        raise SpieltischError("the file is empty")
    return Record.from_json(text)


def _story(record: Record, language: str) -> Iterator[str]:
    header = record.header
    game = installed().find_game(header.game)[0]
    book = installed().translations.phrasebook(game, language, header.players)
    options = spell_pairs(header.options)
    outcome, moves, checked = None, 0, _checked(record, book) if record.proof else []
    # A keeper who has withheld the audit leaves a proof without inputs.
    for number, transition in enumerate(transitions_of(game, record) if record.inputs or not checked else ()):
        given, outcome = transition.input, transition.position.outcome
        if number == 0:
            yield " ".join((f"{book.say(t('title'))} ({game.id})", *options))
        if given.kind == "migrate":
            yield "The earlier moves were played under other rules, and are left out."
        if given.move and given.seat is not None:
            moves += 1
            how = "" if given.kind == "move" else f" ({given.kind})"
            yield f"{moves:4}. {_player(book, given.seat)}: {' '.join(given.move)}{how}"
        for event in transition.events:
            yield f"        {book.say(_opened(event.text.value))}"
    if record.outcome and (not outcome or _figures(outcome) != _figures(record.outcome)):
        raise BadRecord("the moves do not lead to the result that the record states")
    yield from checked
    yield result_line(outcome if record.outcome or not checked else None, book)


def _checked(record: Record, book: Phrasebook) -> list[str]:
    from spieltisch.peers.chain.proof import verdict_of, verify

    verifier = verify(record, installed().games)
    nicks, fingerprint = (
        ", ".join(member.nick for member in verifier.roster.members),
        verifier.roster.fingerprint,
    )
    signed = t("peer.signed", count=verifier.count, nicks=nicks, fingerprint=fingerprint)
    return [book.say(signed), book.say(verdict_of(verifier))]


def _opened(text: Text) -> Any:
    """A record holds every secret, so its reader is told them all."""

    def reveal(secret: Secret[Any]) -> Secret[Any]:
        return Secret(map_secrets(secret.value, reveal), EVERYONE)

    return plain(mask(map_secrets(text, reveal), None, 0))


def _figures(outcome: Outcome) -> object:
    return tuple(outcome.ranks), tuple(outcome.scores)


def _player(book: Phrasebook, seat: int) -> str:
    return book.say(t("sheet.seat", seat=seat))


def result_line(outcome: Outcome | None, book: Phrasebook) -> str:
    if outcome is None:
        return "Result: none, the match is not over"
    places = sorted(zip(outcome.ranks, range(len(outcome.ranks)), outcome.scores, strict=True))
    table = ", ".join(f"{rank}. {_player(book, seat)} ({score:.10g})" for rank, seat, score in places)
    return f"Result: {table}. {book.say(outcome.reason)}".strip()
