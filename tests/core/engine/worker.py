"""What every program finds in a browser's worker: the games, and a storage."""

from spieltisch.api.errors import Refusal
from spieltisch.registry import installed


class FakeWorker:
    """Tabs of one browser share `stored`."""

    def __init__(self, stored):
        self.registry, self.stored, self.disk_is_full = installed(), stored, False

    async def load_game(self, name):
        pass

    async def read(self, prefix):
        return {key: self.stored[key] for key in sorted(self.stored) if key.startswith(prefix)}

    async def write(self, changes, expected=None):
        if self.disk_is_full:
            raise Refusal("store")
        if not (expected or {}).items() <= self.stored.items():
            return False
        for key, value in changes.items():
            for old in await self.read(key) if value is None else ():
                del self.stored[old]
            self.stored |= {} if value is None else {key: value}
        return True
