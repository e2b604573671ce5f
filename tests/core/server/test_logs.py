import json
import logging
import sys

from spieltisch.server.logs import JsonLines, TextLines

FORGED = "ada\n2026-01-01 00:00:00 error: \x1b[2J\u2028"


def fault():
    try:
        raise ValueError(FORGED)
    except ValueError:
        fields = {"msg": "%s fell", "args": (FORGED,), "levelname": "ERROR", "nick": FORGED}
        return logging.makeLogRecord(fields | {"exc_info": sys.exc_info()})


def test_an_event_is_one_line_of_json_with_its_fields():
    (line,) = JsonLines().format(fault()).splitlines()
    event = json.loads(line)
    assert (event["level"], event["message"], event["nick"]) == ("error", f"{FORGED} fell", FORGED)
    assert "ValueError" in event["traceback"]


def test_in_text_only_an_event_begins_at_the_margin():
    first, *rest = TextLines().format(fault()).splitlines()
    assert ' fell nick="ada\\n' in first and all(line.startswith("  ") for line in rest)
    assert "".join([first, *rest]).isprintable()
