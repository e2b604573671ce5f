"""Hands one message to a push service. It blocks, so it is for a thread."""

import base64
import hashlib
import ssl
import time
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple

import msgspec
from werkzeug.http import parse_date

from spieltisch.protocol.calls import Call
from spieltisch.store.calls import SubscriptionRow

PATIENCE_SECONDS = 10
KEPT_SECONDS = 3 * 86_400
"""How long a push service keeps a message for a device that is off."""
SIGNATURE_SECONDS = 12 * 3600


class PushResponse(NamedTuple):
    status: int
    retry_after: float = 0


class Unreached(Exception):
    """The message has not left."""


class Unanswered(Exception):
    """The message may have arrived."""


def post(call: Call, to: SubscriptionRow, service: str, key: bytes, contact: str) -> PushResponse:
    """`service` is the endpoint's origin, and the only one that is spoken to: no redirect is followed."""
    body, headers = _sealed(call, to, service, key, contact)
    scheme, _, host = service.partition("://")
    # Each message has its own connection. On one that had gone stale, nobody could tell if it had arrived.
    connection = (
        HTTPSConnection(host, timeout=PATIENCE_SECONDS, context=_tls())
        if scheme == "https"
        else HTTPConnection(host, timeout=PATIENCE_SECONDS)
    )
    with closing(connection):
        try:
            connection.connect()
        except OSError as error:
            raise Unreached(error) from None
        try:
            connection.request("POST", to.endpoint.removeprefix(service), body, headers)
            with connection.getresponse() as response:
                return PushResponse(response.status, _seconds(response.getheader("Retry-After", "")))
        except (OSError, HTTPException) as error:
            raise Unanswered(repr(error)) from None


def _sealed(
    call: Call, to: SubscriptionRow, service: str, key: bytes, contact: str
) -> tuple[bytes, dict[str, str]]:
    # They bring two HTTP libraries along, which a server without subscribers should not have to hold.
    from py_vapid import Vapid
    from pywebpush import WebPusher

    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    signer = Vapid.from_raw(base64.urlsafe_b64encode(key))
    # Or it would refuse a site such as `https://nas`, which most services take.
    signer.conf["no-strict"] = True
    # Apple refuses a made-up contact, so there is no fixed one to fall back on.
    subject = f"mailto:{contact}" if contact else f"https://{to.site}"
    headers = signer.sign({"aud": service, "sub": subject, "exp": int(time.time()) + SIGNATURE_SECONDS})
    return pusher.encode(msgspec.json.encode(call))["body"], headers | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Urgency": "normal" if call.kind == "end" else "high",
        # It replaces what the service still holds about this table, without telling it the table.
        "Topic": hashlib.sha256(f"{to.auth} {call.table}".encode()).hexdigest()[:32],
    }


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _seconds(retry_after: str) -> float:
    """The header is a number of seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    date = parse_date(retry_after)
    return (date - datetime.now(UTC)).total_seconds() if date else 0
