"""How things stand at a peer's table, as its clients are told."""

from collections.abc import Iterator

from spieltisch.api.text import Text, t
from spieltisch.chain.documents import HOST
from spieltisch.chain.proof import verdict_of
from spieltisch.chain.umpire import needs_keeper
from spieltisch.chain.witness import game_for
from spieltisch.protocol.replies import PeerInfo, Phase, SeatInfo, TableInfo
from spieltisch_clients.peer.peer import Peer

TABLE = "peers"


def own_nick(peer: Peer) -> str:
    if peer.witness:
        return peer.witness.roster.members[peer.member].nick
    nicks, place = peer.status.nicks, peer.status.place
    return nicks[place] if place is not None and place < len(nicks) else peer.setting.nick


def table_info(peer: Peer) -> TableInfo | None:
    terms, witness, status = peer.terms, peer.witness, peer.status
    if terms is None or not (witness or status.host):
        return None
    seats, host = tuple(SeatInfo(nick, online=True) for nick in status.nicks), status.host
    phase: Phase = "playing" if peer.table else "open"
    offers: tuple[int, ...] = ()
    if witness:
        roster, gone = witness.roster, peer.table.position.ledger.gone if peer.table else ()
        host = roster.members[HOST].nick
        seats = tuple(
            SeatInfo(player.nick, player.bot, roster.member_at(seat) not in status.away, seat in gone)
            for seat, player in enumerate(roster.players)
        )
        offers = tuple(seat for seat in range(terms.seats) if roster.member_at(seat) in status.draw_offers)
        if witness.verdict:
            phase = "over" if witness.verdict.kind == "fair" else "stopped"
    return TableInfo(
        TABLE,
        terms.game,
        terms.options,
        phase,
        host,
        seats,
        players=seats if peer.table else (),
        matches=int(bool(peer.table)),
        seat=peer.seat,
        seconds=terms.seconds,
        paused=phase == "playing" and bool(status.away),
        draw_offers=offers,
        peer=PeerInfo(tuple(_facts(peer, host)), _notice(peer)),
    )


def _facts(peer: Peer, host: str) -> Iterator[Text]:
    assert peer.terms
    if peer.witness:
        yield t("peer.fingerprint", fingerprint=peer.witness.roster.fingerprint)
    elif peer.code:
        yield t("peer.code", code=peer.code)
    game = peer.witness.game if peer.witness else game_for(peer.terms, peer.setting.registry.games)
    trust = "trusted" if game.tick_rate else "kept" if needs_keeper(game) else "open"
    yield t(f"peer.trust.{trust}", nick=host)


def _notice(peer: Peer) -> Text | None:
    witness, status = peer.witness, peer.status
    if witness and witness.verdict:
        return verdict_of(witness)
    if witness and status.awaited:
        return t("peer.awaited", nicks=", ".join(witness.roster.members[m].nick for m in status.awaited))
    if status.awaited:
        return t("peer.awaited_host")
    if peer.terms and not witness:
        return t("peer.missing", count=max(peer.terms.seats - len(status.nicks), 1))
    return None
