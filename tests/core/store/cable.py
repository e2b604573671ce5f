"""A way to a test's PostgreSQL that fails when it is told to."""

import socket
import threading
import time
from contextlib import suppress

from spieltisch.urls import SecretUrl


class Cable:
    """`at_commit` breaks the connection at the next COMMIT of a write, which then arrives "never", "at once"
    or "late". With `stays_down`, the cable is not `up` afterwards. A `silent` one passes nothing on.
    """

    def __init__(self, postgres, url):
        self.up, self.silent, self.at_commit, self.stays_down = True, False, None, False
        self._far = postgres.host, postgres.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = SecretUrl(url.replace(f":{postgres.port}/", f":{self._listener.getsockname()[1]}/"))
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(self._far)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass, args=ends, daemon=True).start()

    def _pass(self, source, sink):
        writing = False
        with suppress(OSError):
            while (data := source.recv(65536)) and self.up:
                writing |= b"sign_receipt" in data
                if writing and self.at_commit and data.endswith(b"COMMIT\0"):
                    return self._break(source, sink, data)
                if not self.silent:
                    sink.sendall(data)
        hang_up(source)
        return hang_up(sink)

    def _break(self, near, far, commit):
        arrives, self.at_commit, self.up = self.at_commit, None, not self.stays_down
        hang_up(near)
        time.sleep(0.3 * (arrives == "late"))
        if arrives != "never":
            far.sendall(commit)
        far.shutdown(socket.SHUT_WR)


def hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
