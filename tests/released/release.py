"""An earlier release, taken from this clone's history. It runs on the libraries of this environment."""

import io
import os
import re
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMITS = {"0.1.0": "870834e"}
PACKAGES = ("core", "plugins", "generators", "clients")


class NoHistory(Exception):
    pass


def declare(folder, name, version, entry_points):
    """With that folder on the path, the distribution counts as installed, and hides any other of its name."""
    (info := folder / f"{name.replace('-', '_')}-{version}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    with (info / "entry_points.txt").open("w") as file:
        for group, entries in entry_points.items():
            print(f"[{group}]", *(f"{key} = {value}" for key, value in entries.items()), sep="\n", file=file)


def run_python(*arguments, cwd, env=None):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Release:
    def __init__(self, version, folder):
        self.version, self.folder = version, folder
        parts = (*PACKAGES, "docs", "README.md", "pyproject.toml")
        archive = subprocess.run(["git", "archive", COMMITS[version], *parts], cwd=ROOT, capture_output=True)
        if archive.returncode:
            raise NoHistory(f"{version} needs a clone with its history; run: git fetch --unshallow")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        project = tomllib.loads(self.read("pyproject.toml"))["project"]
        declare(folder / "core", "spieltisch", version, project["entry-points"])

    @property
    def env(self):
        """For a process that imports the release's packages, and today's `tests`."""
        folders = [*(self.folder / package for package in PACKAGES), ROOT]
        return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}

    @property
    def pages(self):
        docs = sorted(self.folder.glob("docs/**/*.md"))
        return ["README.md", *(path.relative_to(self.folder).as_posix() for path in docs)]

    def python(self, *arguments, cwd):
        return run_python(*arguments, cwd=cwd, env=self.env)

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def blocks(self, page, language):
        """The page's blocks of code whose language matches that pattern."""
        found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", self.read(page))
        return [code for name, code in found if re.fullmatch(language, name)]
