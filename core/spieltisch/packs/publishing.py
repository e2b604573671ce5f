"""Gives packs to browsers, where anybody can read their solutions."""

import msgspec

from spieltisch.api.errors import SpieltischError
from spieltisch.packs.catalogue import PackPart
from spieltisch.store import BlockingStore
from spieltisch.store.packs import Pack

MOST_PUZZLES = 5000
"""Of one pack. A phone reads all that it has of a kind, to deal one."""


def check_publishable(pack: Pack) -> None:
    if pack.origin in ("stock", "starter"):
        reason = "is in every site" if pack.origin == "starter" else "is the server's own"
        raise SpieltischError(f"the pack {pack.name!r} {reason}")
    if pack.size > MOST_PUZZLES:
        raise SpieltischError(
            f"the pack {pack.name!r} has {pack.size} puzzles, and a site takes at most {MOST_PUZZLES} of one;"
            " export some with --count, and import them into a new pack"
        )


def publish(db: BlockingStore, pack: Pack) -> list[bytes]:
    """Its puzzles as lines of JSON, without their seeds. The server deals none of them again.

    Those that it has dealt are left out: a match for a leaderboard may still be running with one.
    """
    with db.write() as tx:
        published = set(tx.packs.publish(pack))
    rows = (row for _, row in PackPart(pack).rows(db) if row.id in published)
    return [msgspec.json.encode({"id": row.id, **row.puzzle()}) + b"\n" for row in rows]
