"""What scripts/serve does to an environment, on made-up packages."""

import runpy
import shutil
import subprocess
from pathlib import Path

SCRIPTS = Path(__file__).parent.parent / "scripts"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def in_clone(clone, program):
    (clone / "scripts").mkdir(exist_ok=True)
    shutil.copy(SCRIPTS / "environment.sh", clone / "scripts")
    command = ["bash", "-ec", f"source scripts/environment.sh; {program}"]
    return subprocess.run(command, cwd=clone, capture_output=True, text=True).stdout.split()


def test_a_package_whose_install_broke_off_counts_as_missing(tmp_path):
    packages = tmp_path / ".venv/lib/python3.11/site-packages"
    write(packages, {"whole-1.dist-info/INSTALLER": "pip", "half-1.dist-info/METADATA": ""})
    in_clone(tmp_path, "forget_half_installed")
    assert [found.name for found in packages.iterdir()] == ["whole-1.dist-info"]


def test_a_step_runs_until_it_has_succeeded_and_again_after_a_change(tmp_path):
    write(tmp_path, {"pyproject.toml": "", "constraints.txt": "", "clients/web/a.ts": "", ".venv/x": ""})
    assert in_clone(tmp_path, "step() { echo tried; false; echo on; }; once it step") == ["tried"]
    assert in_clone(tmp_path, "once it echo first; once it echo second") == ["first"]
    write(tmp_path, {"clients/web/a.ts": "changed"})
    assert in_clone(tmp_path, "once it echo third") == ["third"]


def test_the_solvers_arrive_whole_and_last_and_replace_nothing(tmp_path, monkeypatch):
    staged, live = tmp_path / "staged", tmp_path / "live"
    write(staged, dict.fromkeys(["numba/a.py", "pandas/a.py", "shared/a.py", "shared/b.py"], "new"))
    write(live, {"shared/a.py": "old"})
    moved, rename = [], Path.rename
    monkeypatch.setattr(Path, "rename", lambda old, new: moved.append(rename(old, new).name))
    runpy.run_path(str(SCRIPTS / "install-solvers"))["move_missing"](staged, live)
    assert (sorted(moved[:-1]), moved[-1]) == (["b.py", "pandas"], "numba")
    assert (live / "shared/a.py").read_text() == "old"
