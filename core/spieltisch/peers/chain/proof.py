"""A peer's log as the proof in a record, and the verdict in words."""

from collections.abc import Iterable, Mapping

import msgspec

from spieltisch.api.game import AnyGame
from spieltisch.api.text import Text, t
from spieltisch.peers.chain.dealing.verifier import DealtVerifier
from spieltisch.peers.chain.documents import (
    Founded,
    Garbled,
    Item,
    MatchTerms,
    OpenedSecrets,
    Shown,
    read,
    write,
)
from spieltisch.peers.chain.keys import Identity, Roster
from spieltisch.peers.chain.replica import needs_keeper
from spieltisch.peers.chain.verifier import ChainVerifier
from spieltisch.referee.record import RECORD_FORMAT, BadRecord, Record
from spieltisch.referee.referee import header_of


def verifier_for(
    founded: Founded,
    games: Mapping[str, type[AnyGame]],
    own: Iterable[Identity] = (),
    kept: OpenedSecrets | None = None,
) -> ChainVerifier:
    """Of the kind that the header names. `own` play here, and `kept` is what a keeper will open."""
    if Roster(founded).header.terms.dealt:
        return DealtVerifier(founded, games, own)
    return ChainVerifier(founded, games, kept.seed, kept.puzzles) if kept else ChainVerifier(founded, games)


def trust_of(terms: MatchTerms, game: AnyGame) -> str:
    """The name of the texts that say who has to be trusted."""
    if terms.dealt:
        return "dealt"
    return "trusted" if game.tick_rate else "kept" if needs_keeper(game) else "open"


def record_of(verifier: ChainVerifier) -> Record:
    """Of the views only the last is kept, which may be evidence. The chain has the others' hashes."""
    last_view = next((item for item in reversed(verifier.items) if isinstance(item, Shown)), None)
    proof = tuple(write(item) for item in verifier.items if item is last_view or not isinstance(item, Shown))
    players = tuple(player.nick for player in verifier.roster.players)
    header = verifier.replica.header if verifier.replica else header_of(verifier.game, (), players)
    return Record(RECORD_FORMAT, header, tuple(verifier.inputs), verifier.outcome, proof)


def verify(record: Record, games: Mapping[str, type[AnyGame]]) -> ChainVerifier:
    """Check every signature, and that the record tells the match that was signed."""
    number = 0
    try:
        verifier = verifier_for(read(record.proof[0], Founded), games)
        for number in range(1, len(record.proof)):
            verifier.take(read(record.proof[number], Item))
    except Garbled as error:
        raise BadRecord(f"item {number} of the record's proof does not hold: {error}") from None
    if verifier.verdict is None:
        raise BadRecord("the record's proof breaks off before the match is closed")
    signed = record_of(verifier)
    for part in ("header", "inputs", "outcome"):
        if _as_json(getattr(record, part)) != _as_json(getattr(signed, part)):
            raise BadRecord(f"the record does not have the {part} that its proof leads to")
    return verifier


def _as_json(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))


def verdict_of(verifier: ChainVerifier) -> Text | None:
    if (verdict := verifier.verdict) is None:
        return None
    if verdict.kind == "fair":
        return t(f"peer.fair.{trust_of(verifier.roster.header.terms, verifier.game)}")
    nicks = ", ".join(verifier.roster.members[member].nick for member in verdict.members)
    return t(f"peer.{verdict.kind}", nicks=nicks, reason=t(f"peer.reason.{verdict.reason}", nicks=nicks))
