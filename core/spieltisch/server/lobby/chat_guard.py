"""Whether somebody may put words in front of others just now."""

import time

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.people import Person
from spieltisch.server.allowance import Allowance


class ChatGuard:
    def __init__(self, bus: Bus, accounts: Accounts) -> None:
        self.allowance = Allowance(bus, "chat", 20, 1)
        self._accounts = accounts

    def check_pace(self, person: Person) -> None:
        if not self.allowance.take(person.id):
            raise Refusal("too_fast")

    async def check(self, person: Person) -> None:
        self.check_pace(person)
        left = (await self._accounts.row(person.id)).muted_until - time.time()
        if left > 0:
            raise Refusal("muted", t("error.muted", count=int(left // 60) + 1))
