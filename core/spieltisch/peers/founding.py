"""The header with which a host begins a match, and what a rematch takes over from the match before."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from spieltisch.peers.chain.documents import HOST, Founded, MatchHeader, MatchTerms, Member, Signed, write
from spieltisch.peers.chain.keys import FOUNDING, Identity, Roster, digest
from spieltisch.peers.chain.verifier import ChainVerifier


def sign_header(host: Identity, terms: MatchTerms, members: Sequence[Member]) -> Founded:
    protocol = max(terms.protocol, 2 if host.match else 1)
    body = write(MatchHeader(protocol, terms, tuple(members), digest("seed", host.derive("seed"))))
    return Founded(Signed(HOST, body, host.sign(FOUNDING, body)))


def bots_of(host: Identity, roster: Roster) -> dict[int, Identity]:
    """The members who are bots that the host has seated. It has their keys, and signs for them."""
    bots = {bot.key: bot for bot in map(host.bot, range(len(roster.members)))}
    return {number: bots[member.key] for number, member in enumerate(roster.members) if member.key in bots}


def rematch_members(last: Roster, anchors: Sequence[bytes]) -> tuple[Member, ...]:
    """The same members with new hash chains. Whoever had the second seat has the first."""
    seats = len(last.players)
    return tuple(
        replace(member, anchor=anchor, seat=None if member.seat is None else (member.seat - 1) % seats)
        for member, anchor in zip(last.members, anchors, strict=False)
    )


def is_rematch(roster: Roster, last: Roster) -> bool:
    expected = rematch_members(last, [member.anchor for member in roster.members])
    return (roster.header.terms, roster.members) == (last.header.terms, expected)


def add_wins(wins: Sequence[int], verifier: ChainVerifier) -> tuple[int, ...]:
    """By member, with this match's. A draw is nobody's win."""
    ranks = verifier.outcome.ranks if verifier.outcome and len(set(verifier.outcome.ranks)) > 1 else ()
    winners = {verifier.roster.member_at(seat) for seat, rank in enumerate(ranks) if rank == 1}
    members = range(len(verifier.roster.members))
    return tuple(won + (member in winners) for member, won in zip_longest(members, wins, fillvalue=0))
