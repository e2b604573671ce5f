"""No platform is asked for a library that has no wheel there."""

from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
BOTH = {"numba", "ortools"}


@pytest.mark.parametrize(
    ("tag", "system", "machine", "solvers"),
    [
        ("manylinux_2_28_x86_64", "linux", "x86_64", BOTH),
        ("manylinux_2_28_aarch64", "linux", "aarch64", BOTH),
        ("macosx_14_0_arm64", "darwin", "arm64", BOTH),
        ("win_amd64", "win32", "AMD64", BOTH),
        ("macosx_14_0_x86_64", "darwin", "x86_64", {"ortools"}),
        ("win_arm64", "win32", "ARM64", {"numba"}),
        ("manylinux_2_31_armv7l", "linux", "armv7l", set()),
        ("musllinux_1_2_x86_64", "linux", "x86_64", set()),
    ],
)
def test_a_solver_is_required_just_where_it_has_a_wheel(monkeypatch, tag, system, machine, solvers):
    monkeypatch.delenv("SPIELTISCH_PLATFORM", raising=False)
    monkeypatch.setattr("packaging.tags.platform_tags", lambda: iter([f"{system}_{machine}", tag]))
    there = {"sys_platform": system, "platform_machine": machine}
    listed = map(Requirement, WheelBuilder(str(ROOT)).metadata.core.dependencies)
    required = {one.name for one in listed if not one.marker or one.marker.evaluate(there)}
    assert "trio" in required
    assert required & BOTH == solvers
