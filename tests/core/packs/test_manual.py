import re
import shlex
import subprocess
import sys
import tomllib

from tests.core.packs.conftest import ROOT


def test_the_generator_in_the_manual_does_what_the_manual_says(tmp_path, monkeypatch, path):
    page = (ROOT / "docs" / "writing-a-generator.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.S))
    [(name, module)] = tomllib.loads(blocks["toml"])["project"]["entry-points"]["spieltisch"].items()
    (tmp_path / f"{module}.py").write_text(blocks["python"], encoding="utf-8")
    (info := tmp_path / "change-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: change\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[spieltisch]\n{name} = {module}\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("SPIELTISCH_DB", str(path))

    def python(*words):
        return subprocess.check_output([sys.executable, *words], text=True)

    session = re.findall(r"^\$ (.*)\n([^$]*)", blocks["console"], re.M)
    assert len(session) == 2
    for command, output in session:
        assert python("-m", *shlex.split(command)) == output

    assert "30 puzzles written" in python(ROOT / "scripts" / "make-starter-packs", "change")
    exported = python("-m", "spieltisch", "pack", "export", "starter:change")
    assert exported == (tmp_path / "starter.jsonl").read_text(encoding="utf-8")
