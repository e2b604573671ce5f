"""Holds all that the server's tests send and receive through the client library against the schema."""

import json
from functools import cache
from pathlib import Path

import jsonschema_rs
import msgspec

from spieltisch_clients import connection

SCHEMA = Path(__file__).parents[3] / "docs/protocol.schema.json"


@cache
def definitions():
    return json.loads(SCHEMA.read_text("utf-8"))["$defs"]


@cache
def validator(pointer):
    return jsonschema_rs.validator_for({"$ref": f"#/$defs/{pointer}", "$defs": definitions()})


def watch_traffic(monkeypatch):
    """Returns a list, which grows by each value that does not fit."""
    mismatches, unpack, ask = [], connection.unpack, connection.ServerConnection.ask

    def check(pointer, value):
        if not validator(pointer).is_valid(value := msgspec.to_builtins(value, str_keys=True)):
            mismatches.append((pointer, value))

    def checked_unpack(frame, limits):
        message = unpack(frame, limits)
        # A game's view may hold what JSON cannot.
        check("Message", message | {"view": None} if message["type"] == "state" else message)
        return message

    async def checked_ask(self, request):
        result = await ask(self, request)
        check("Request", request)
        check(f"Results/properties/{request.__struct_config__.tag}", result)
        return result

    monkeypatch.setattr(connection, "unpack", checked_unpack)
    monkeypatch.setattr(connection.ServerConnection, "ask", checked_ask)
    return mismatches
