from tests.core.server.conftest import clock, server

__all__ = ["clock", "server"]
