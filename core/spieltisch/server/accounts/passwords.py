"""Hashes and checks passwords, under limits of rate."""

import unicodedata

import argon2
import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Bus
from spieltisch.server.allowance import Allowance
from spieltisch.store.people import PersonRow

LENGTH = range(8, 201)


class Passwords:
    def __init__(self, bus: Bus) -> None:
        self._hasher = argon2.PasswordHasher()
        # Each hash takes 64 MiB.
        self._hashing = trio.CapacityLimiter(2)
        # By address too, so that nobody can lock a nick's owner out from elsewhere.
        self._for_a_nick = Allowance(bus, "passwords for a nick", 5, 60)
        self._for_an_address = Allowance(bus, "passwords", 60, 10)

    def tidy(self) -> None:
        self._for_a_nick.tidy()
        self._for_an_address.tidy()

    def count_attempt(self, address: str) -> None:
        if not self._for_an_address.take(address):
            raise Refusal("too_many_attempts")

    async def hash(self, password: str, address: str) -> str:
        if len(password) not in LENGTH:
            raise Refusal("weak_password", t("error.weak_password", least=LENGTH[0], most=LENGTH[-1]))
        self.count_attempt(address)
        return await trio.to_thread.run_sync(self._hasher.hash, _normal(password), limiter=self._hashing)

    async def check(self, row: PersonRow | None, password: str, address: str) -> None:
        self.count_attempt(address)
        if row is None or row.password is None:
            raise Refusal("bad_password")
        if not await self._for_a_nick.claim(guesser := f"{address} {row.id}"):
            raise Refusal("too_many_attempts")
        try:
            await trio.to_thread.run_sync(
                self._hasher.verify, row.password, _normal(password), limiter=self._hashing
            )
        except argon2.exceptions.VerificationError:
            raise Refusal("bad_password") from None
        self._for_a_nick.give_back(guesser)


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFC", password)
