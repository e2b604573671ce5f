"""The server's log on standard error: a line for each event, as text or as JSON.

What a call passes as `extra` becomes fields. No call passes a password, a token, a code, a chat line, a
table's id or a visitor's address.
"""

import json
import logging
from datetime import UTC, datetime
from typing import Any

from spieltisch.server.settings import Log

_OF_EVERY_RECORD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if name not in _OF_EVERY_RECORD}


def _moment(record: logging.LogRecord) -> datetime:
    return datetime.fromtimestamp(record.created, UTC)


def _inert(line: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        event = {
            "time": _moment(record).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        fault = {"traceback": self.formatException(record.exc_info)} if record.exc_info else {}
        return json.dumps(event | _fields(record) | event | fault, default=str)


class TextLines(logging.Formatter):
    """Only an event begins at the margin, so nothing that a user typed can pass for one."""

    def format(self, record: logging.LogRecord) -> str:
        head = f"{_moment(record).astimezone():%Y-%m-%d %H:%M:%S} {record.levelname.lower()}:"
        fields = (
            f"{name}={json.dumps(value, default=str, ensure_ascii=False)}"
            for name, value in _fields(record).items()
        )
        fault = self.formatException(record.exc_info).split("\n") if record.exc_info else []
        return "\n  ".join(map(_inert, [" ".join([head, record.getMessage(), *fields]), *fault]))


def start_logging(wish: Log) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if wish.format == "json" else TextLines())
    level = logging.getLevelNamesMapping()[wish.level.upper()]
    # Libraries stay at warnings: below that, the websocket libraries log what they send and receive.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    logging.getLogger("spieltisch").setLevel(level)
    logging.captureWarnings(True)
