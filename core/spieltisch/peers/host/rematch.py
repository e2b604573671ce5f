"""After a verdict: which guests have it, which stay, and which ask for a rematch."""

from typing import Any

from spieltisch.peers.chain.documents import HOST
from spieltisch.peers.chain.keys import Identity
from spieltisch.peers.chain.verifier import ChainVerifier
from spieltisch.peers.founding import add_wins, bots_of, rematch_members, sign_header
from spieltisch.peers.journal import NextMatch


class RematchPoll:
    def __init__(self) -> None:
        self.informed: set[int] = set()
        """The guests who have their verdict."""
        self._staying: dict[int, bytes | None] = {}
        """Those of them who stay, each with its next anchor if it has asked for a rematch."""

    @property
    def asking(self) -> tuple[int, ...]:
        return tuple(sorted(self._anchors))

    @property
    def _anchors(self) -> dict[int, bytes]:
        return {guest: anchor for guest, anchor in self._staying.items() if anchor}

    def note_stay(self, guest: int, anchor: bytes | None) -> None:
        self.informed.add(guest)
        self._staying[guest] = anchor

    def take_staying(self) -> list[int]:
        staying, self._staying = list(self._staying), {}
        return staying

    def next_match(
        self, host: Identity, last: ChainVerifier, wins: tuple[int, ...], puzzles: tuple[dict[str, Any], ...]
    ) -> NextMatch:
        """Once every guest has asked. `host` is for the new match, and `wins` are from before the last."""
        own = {HOST: host, **bots_of(host, last.roster)}
        anchors = self._anchors | {member: identity.link(0) for member, identity in own.items()}
        members = rematch_members(last.roster, [anchors[member] for member in sorted(anchors)])
        founded = sign_header(host, last.roster.header.terms, members)
        return NextMatch(host.match, founded, add_wins(wins, last), puzzles)
