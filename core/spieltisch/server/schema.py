"""The JSON Schema of what this server speaks. A request's result has the type that its method returns."""

import inspect
import json
from typing import Any

from spieltisch.protocol.requests import Play, Request
from spieltisch.protocol.schema import json_schema
from spieltisch.server import assembly
from spieltisch.server.routing import routes_of
from spieltisch.server.tables.directory import Tables


def schema_text() -> str:
    parts = [part for _, part in inspect.getmembers(assembly, inspect.isclass)]
    results: dict[type[Request], Any] = {Play: None}
    results |= {request: route.result for request, route in routes_of(Tables, *parts).items()}
    return json.dumps(json_schema(results), indent=1, ensure_ascii=False) + "\n"
