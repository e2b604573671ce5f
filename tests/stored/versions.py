"""Finds what each released version has stored."""

from pathlib import Path

import pytest

VERSIONS = sorted(folder for folder in Path(__file__).parent.iterdir() if folder.name[0].isdigit())


def stored(pattern):
    paths = [path for folder in VERSIONS for path in sorted(folder.glob(pattern))]
    assert paths, "run: scripts/write-fixtures"
    return paths


def name_of(path):
    return f"{path.relative_to(Path(__file__).parent)}"


def databases(part, quick=("as_it_is",)):
    """For the fixture `server`: each version's database in each of the ways. CI has time for the oldest."""
    return [
        pytest.param(
            (folder, way),
            id=f"{name_of(folder)}-{way}",
            marks=() if age == 0 and way in quick else pytest.mark.long,
        )
        for age, folder in enumerate(stored(part))
        for way in ("as_it_is", "in_postgresql", "there_and_back")
    ]


def as_far_as(now, then):
    """A later version may add keys."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now
