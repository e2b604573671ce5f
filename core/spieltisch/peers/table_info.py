"""How things stand at a peer's table, as its clients are told."""

from collections.abc import Iterator

from spieltisch.api.text import Text, t
from spieltisch.peers.chain.documents import HOST
from spieltisch.peers.chain.proof import verdict_of
from spieltisch.peers.chain.replica import needs_keeper
from spieltisch.peers.chain.verifier import game_for
from spieltisch.peers.peer import Peer
from spieltisch.protocol.replies import PeerInfo, Phase, SeatInfo, TableInfo

TABLE = "peers"


def own_nick(peer: Peer) -> str:
    if peer.verifier:
        return peer.verifier.roster.members[peer.member].nick
    nicks, place = peer.status.nicks, peer.status.place
    return nicks[place] if place is not None and place < len(nicks) else peer.settings.nick


def table_info(peer: Peer) -> TableInfo | None:
    terms, verifier, status = peer.terms, peer.verifier, peer.status
    if terms is None or not (verifier or status.host):
        return None
    seats, host = tuple(SeatInfo(nick, online=True) for nick in status.nicks), status.host
    phase: Phase = "playing" if peer.display else "open"
    offers: tuple[int, ...] = ()
    if verifier:
        roster, gone = verifier.roster, peer.display.position.ledger.gone if peer.display else ()
        host = roster.members[HOST].nick
        seats = tuple(
            SeatInfo(player.nick, player.bot, roster.member_at(seat) not in status.away, seat in gone)
            for seat, player in enumerate(roster.players)
        )
        offers = tuple(seat for seat in range(terms.seats) if roster.member_at(seat) in status.draw_offers)
        if verifier.verdict:
            phase = "over" if verifier.verdict.kind == "fair" else "stopped"
    return TableInfo(
        TABLE,
        terms.game,
        terms.options,
        phase,
        host,
        seats,
        players=seats if peer.display else (),
        matches=int(bool(peer.display)),
        seat=peer.seat,
        seconds=terms.seconds,
        bank=terms.bank,
        increment=terms.increment,
        paused=phase == "playing" and bool(status.away),
        draw_offers=offers,
        peer=PeerInfo(tuple(_facts(peer, host)), _notice(peer)),
    )


def _facts(peer: Peer, host: str) -> Iterator[Text]:
    assert peer.terms
    if peer.verifier:
        yield t("peer.fingerprint", fingerprint=peer.verifier.roster.fingerprint)
    elif peer.code:
        yield t("peer.code", code=peer.code)
    game = peer.verifier.game if peer.verifier else game_for(peer.terms, peer.settings.registry.games)
    trust = "trusted" if game.tick_rate else "kept" if needs_keeper(game) else "open"
    yield t(f"peer.trust.{trust}", nick=host)


def _notice(peer: Peer) -> Text | None:
    verifier, status = peer.verifier, peer.status
    if verifier and verifier.verdict:
        return verdict_of(verifier)
    if verifier and status.awaited:
        return t("peer.awaited", nicks=", ".join(verifier.roster.members[m].nick for m in status.awaited))
    if status.awaited:
        return t("peer.awaited_host")
    if peer.terms and not verifier:
        return t("peer.missing", count=max(peer.terms.seats - len(status.nicks), 1))
    return None
