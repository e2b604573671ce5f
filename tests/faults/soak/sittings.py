"""Begins one sitting after another, and writes down how each that failed has ended."""

import trio

from spieltisch import Refusal
from spieltisch_clients import ConnectionLost
from tests.faults.soak.player import OUTAGE


async def repeat_sittings(name, ledger, sitting):
    """`sitting` is given a list, to which it adds its players."""
    while True:
        players = []
        try:
            await sitting(players)
        except* ConnectionLost:
            # Only moves are sent again. Whoever loses another request begins anew.
            pass
        except* (Refusal, trio.TooSlowError) as failures:
            if failures.split(lambda failure: getattr(failure, "code", None) in OUTAGE)[1]:
                headline = f"{name} could not go on: {failures.exceptions!r}"
                ledger.findings.append("\n".join([headline, *(player.describe() for player in players)]))
                ledger.stalled.update(player.client.table.id for player in players if player.client.table)
        await trio.sleep(0.5)
