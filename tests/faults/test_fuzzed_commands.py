"""People in every role send any command and any request, in any order and at the same time."""

import random
from collections import Counter

import trio
from trio_websocket import ConnectionClosed

from spieltisch.protocol.codec import REQUESTS
from tests.core.server.harness import COMMANDS, PASSWORD
from tests.core.toys import Race
from tests.faults.bystanders import Bystanders, check_log
from tests.faults.fuzzing import cases, distort
from tests.faults.requests import any_command, any_request, ask
from tests.faults.soak.audit import audit
from tests.faults.soak.ledger import Ledger
from tests.offering import nearly_solved, offer

ROLES = {"cy": "operator", "di": "organiser", "ed": "player"}
ONWARD = ["/g race", "/g four-in-a-row", "/g mau-mau", "/bot random", "/gs", "/gs", "/ga", "/g up", "/g a"]
"""Sound commands in between, so that there are tables and matches in every phase."""
AT_TOURNAMENTS = [
    "new knockout race",
    "join ID",
    "join ID",
    "bot ID random",
    "start ID",
    "show ID",
    "stop ID",
]


class Harmless(Race):
    def moves(self, view, seat):
        return [move for move in super().moves(view, seat) if move != "boom"]


async def test_every_command_and_request_gets_an_answer_and_causes_no_fault(server, clock, caplog):
    await server.start(Harmless)
    offer(server.settings.database, "sunday", "sudoku", nearly_solved(2))
    bystanders, codes, accepted = await Bystanders.at(server), Counter(), set()
    server.parts.chat_guard.allowance.take = lambda _: True
    theirs = server.clients[0].table.id

    stored = {}

    def look_into_the_store():
        """Only now and then, as opening the database costs more than a request."""
        for name, table in (("tournament", "tournaments"), ("match", "matches")):
            stored[name] = [found for (found,) in server.sql(f"SELECT id FROM {table} ORDER BY rowid")][-2:]

    def any_message(rng):
        known = stored | {"table": [table for table in server.parts.tables.loaded if table != theirs]}
        if (luck := rng.random()) < 0.08:
            words = rng.choice(AT_TOURNAMENTS).replace("ID", rng.choice(known["tournament"] or ["ID"]))
            return {"type": "say", "text": f"/tournament {words}"}
        if luck < 0.25:
            return {"type": "say", "text": rng.choice(ONWARD)}
        if luck < 0.7:
            return {"type": "say", "text": any_command(rng, known, list(COMMANDS))}
        request = any_request(rng, known)
        request.pop("id", None)
        field = rng.choice(list(request))
        return request | {field: distort(rng, request[field])} if rng.random() < 0.2 else request

    async def visit(rng, nick, role):
        """A kick, a ban or one's own request may end it early."""
        async with server.raw(nick, password=PASSWORD, register=True) as raw:
            server.sql("UPDATE people SET role = ? WHERE nick = ?", role, nick)
            for sent in range(200):
                if sent % 25 == 0:
                    look_into_the_store()
                message = any_message(rng)
                try:
                    answer = await ask(raw, message)
                except ConnectionClosed:
                    return
                check_log(caplog, message)
                codes[answer.get("code")] += 1
                if answer["type"] != "error":
                    accepted.add(str(message.get("text") or message.get("type")).partition(" ")[0])

    for number, (label, rng) in enumerate(cases("commands", 9)):
        async with trio.open_nursery() as nursery:
            for nick, role in ROLES.items():
                # The nicks that the commands name are free again.
                server.sql(
                    "UPDATE people SET nick = ?1, nick_key = ?1 WHERE nick_key = ?2", f"{nick}-{number}", nick
                )
                nursery.start_soon(visit, random.Random(rng.random()), nick, role)
        await server.jump(15)
        check_log(caplog, label)
        await bystanders.are_unharmed()
    assert not audit(server.settings.database, Ledger())
    # Or the fuzzing has stayed on the surface.
    assert len(accepted) > (len(COMMANDS) + len(REQUESTS)) * 2 / 3 and len(codes) > 20
