"""`spieltisch play` in a real terminal: a tmux of its own."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import pytest

from tests.clients.steady import PATIENCE_SECONDS

needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")


class Terminal:
    def __init__(self, socket, env):
        self._command = ["tmux", "-u", "-f", os.devnull, "-S", socket]
        self._env = env

    def tmux(self, *arguments):
        done = subprocess.run([*self._command, *arguments], env=self._env, capture_output=True, check=True)
        return done.stdout.decode()

    @property
    def screen(self):
        return self.tmux("capture-pane", "-p")

    @property
    def title(self):
        return self.tmux("display-message", "-p", "#{pane_title}").strip()

    def sees(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in (screen := self.screen):
            assert time.monotonic() < deadline and "exit status" not in screen, screen
            time.sleep(0.05)
        return screen

    def catches_up(self, mark):
        """Wait until the keys so far have had their answers: the server answers in order."""
        self.enters(f"/gw {mark}")
        self.sees(f"called {mark}")

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def enters(self, line):
        self.keys("-l", line + "\r")

    def clicks(self, text):
        lines = self.sees(text).splitlines()
        row = next(row for row, line in enumerate(lines) if text in line)
        place = f"{lines[row].index(text) + 1};{row + 1}"
        self.keys("-l", f"\x1b[<0;{place}M\x1b[<0;{place}m")


@contextmanager
def playing(folder, *arguments):
    env = os.environ | {"SPIELTISCH_TOKENS": str(folder / "tokens.json"), "LC_ALL": "C.UTF-8"}
    env.pop("SPIELTISCH_TRACEBACK", None)
    command = shlex.join([sys.executable, "-m", "spieltisch", "play", *arguments])
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory() as short:
        terminal = Terminal(f"{short}/tmux", env)
        script = f'{command}; echo "exit status $?"; read line'
        terminal.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script)
        try:
            yield terminal
        finally:
            terminal.tmux("kill-server")
