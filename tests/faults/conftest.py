from tests.core.server.conftest import cheap_and_checked, clock, server

__all__ = ["cheap_and_checked", "clock", "server"]
