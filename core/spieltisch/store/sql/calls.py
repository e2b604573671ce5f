import json
from collections.abc import Iterable

from spieltisch.store.calls import (
    CALL_KINDS,
    CallKind,
    CallRow,
    CallStore,
    Delivery,
    SubscriptionRow,
    SubscriptionStore,
)
from spieltisch.store.sql.queries import Queries, Several

_SUBSCRIPTION = ", ".join(SubscriptionRow._fields)
_DUE = "due <= ? AND held_until <= ?"


def _subscription(
    endpoint: str, p256dh: str, auth: str, language: str, site: str, kinds: str
) -> SubscriptionRow:
    return SubscriptionRow(endpoint, p256dh, auth, language, site, frozenset(json.loads(kinds)))


class SqlCalls(Queries, CallStore):
    def put(self, call: CallRow) -> None:
        last = "DELETE FROM calls WHERE table_id = ? AND kind = ? AND person = ?"
        self._run(last, call.table, call.kind, call.person)
        self._run(
            """INSERT INTO calls (token, person, table_id, kind, game, nicks, due)
            SELECT token, ?1, ?2, ?3, ?4, ?5, ?6 FROM subscriptions
            WHERE person = ?1 AND kinds LIKE '%"' || ?3 || '"%'""",
            *(call.person, call.table, call.kind, call.game, json.dumps(call.nicks), call.due),
        )

    def withdraw(
        self, table: str, people: Iterable[int] | None = None, kinds: Iterable[CallKind] = CALL_KINDS
    ) -> None:
        whose, keys = ("", []) if people is None else ("AND person = ANY(?)", [Several(people)])
        self._run(
            f"DELETE FROM calls WHERE table_id = ? AND kind = ANY(?) {whose}", table, Several(kinds), *keys
        )

    def any_due(self, uptime: int, now: float) -> bool:
        return self._any(f"SELECT 1 FROM calls WHERE {_DUE}", uptime, now)

    def claim(self, uptime: int, now: float, most: int, until: float) -> list[Delivery]:
        self._run(f"DELETE FROM calls WHERE {_DUE} AND claimed", uptime, now)
        rows = self._rows(
            f"""SELECT id, calls.person, table_id, kind, game, nicks, due, failures, {_SUBSCRIPTION}
            FROM calls JOIN subscriptions USING (token) WHERE {_DUE} ORDER BY due, id LIMIT ?""",
            *(uptime, now, most),
        )
        claiming = "UPDATE calls SET claimed = TRUE, held_until = ? WHERE id = ANY(?)"
        self._run(claiming, until, Several(row[0] for row in rows))
        return [
            Delivery(
                number,
                CallRow(person, table, kind, game, tuple(json.loads(nicks)), due),
                _subscription(*subscription),
                failures,
            )
            for number, person, table, kind, game, nicks, due, failures, *subscription in rows
        ]

    def finish(self, delivery: int) -> None:
        self._run("DELETE FROM calls WHERE id = ?", delivery)

    def postpone(self, delivery: int, until: float) -> None:
        update = "UPDATE calls SET claimed = FALSE, held_until = ?, failures = failures + 1 WHERE id = ?"
        self._run(update, until, delivery)


class SqlSubscriptions(Queries, SubscriptionStore):
    def put(self, token: bytes, subscription: SubscriptionRow) -> None:
        kinds = json.dumps(sorted(subscription.kinds))
        self._run("DELETE FROM subscriptions WHERE endpoint = ? AND token != ?", subscription.endpoint, token)
        self._run(
            f"""INSERT INTO subscriptions (token, person, {_SUBSCRIPTION})
            SELECT hash, person, ?2, ?3, ?4, ?5, ?6, ?7 FROM tokens WHERE hash = ?1
            ON CONFLICT (token) DO UPDATE SET ({_SUBSCRIPTION}) = (?2, ?3, ?4, ?5, ?6, ?7)""",
            *(token, *subscription[:-1], kinds),
        )
        unwanted = "DELETE FROM calls WHERE token = ? AND NOT kind = ANY(?)"
        self._run(unwanted, token, Several(subscription.kinds))

    def of_device(self, token: bytes) -> SubscriptionRow | None:
        row = self._row(f"SELECT {_SUBSCRIPTION} FROM subscriptions WHERE token = ?", token)
        return _subscription(*row) if row else None

    def remove(self, endpoint: str) -> None:
        self._run("DELETE FROM subscriptions WHERE endpoint = ?", endpoint)

    def server_key(self) -> bytes | None:
        return next(iter(self._column("SELECT key FROM push_key")), None)

    def keep_server_key(self, fresh: bytes) -> bytes:
        self._run("INSERT INTO push_key VALUES (1, ?) ON CONFLICT DO NOTHING", fresh)
        return self.server_key() or fresh
