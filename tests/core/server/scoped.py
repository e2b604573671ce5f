"""Holds each write of several servers to its scope. A slip would otherwise show only as a rare race."""

from spieltisch.store.scopes import DEALS, HEARTBEATS, OWN_TABLE, rankings_of

NEEDS = {
    "calls": dict.fromkeys(("put", "withdraw"), OWN_TABLE),
    "deals": dict.fromkeys(("remember", "mark_solved"), DEALS),
    "leases": {"is_held": OWN_TABLE, "beat": HEARTBEATS, "servers": HEARTBEATS},
    "matches": dict.fromkeys(("create", "append", "discard"), OWN_TABLE)
    | dict.fromkeys(("uptime", "set_uptime"), HEARTBEATS),
    "people": dict.fromkeys(("by_id", "at_table"), OWN_TABLE),
    "results": dict.fromkeys(("seat", "stakes", "settle", "unrate"), OWN_TABLE),
    "tables": {"save": OWN_TABLE},
}
GAME_ARGUMENT = {"ratings": 0, "feats": 1}


class Within:
    """Stands in for a transaction, or for one of its parts."""

    def __init__(self, under, scope, part=None):
        self._under, self._scope, self._part = under, scope, part

    def __getattr__(self, name):
        found, part = getattr(self._under, name), self._part
        if part is None:
            return Within(found, self._scope, name)

        def call(*arguments, **named):
            needed = (
                rankings_of(arguments[GAME_ARGUMENT[part]]) if part in GAME_ARGUMENT else NEEDS[part][name]
            )
            assert needed <= self._scope, f"{part}.{name} lies outside of {self._scope}"
            return found(*arguments, **named)

        return call


def held_to(scope, job):
    return job if scope is None else lambda tx: job(Within(tx, scope))
