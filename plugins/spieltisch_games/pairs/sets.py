"""The sets of faces: our four, and those in the entry-point group `spieltisch.pairs`."""

import logging
import pathlib
import re
import sys
from collections import Counter
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from spieltisch import Text, t
from spieltisch.scene import Image, Path, Shape, Tone
from spieltisch_games.pairs.sounds import SOUNDS

log = logging.getLogger(__name__)

GROUP = "spieltisch.pairs"
_SET_NAME = re.compile(r"[a-z][a-z0-9-]*")


class Face(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1)]
    sign: str = ""
    """A few characters on the card."""
    tone: Tone | None = None
    drawing: tuple[Shape | Path | Image, ...] = ()
    """Nodes on the card, whose side is 1."""
    tones: tuple[tuple[float, float], ...] = ()
    wave: Literal["sine", "square", "triangle", "sawtooth", "noise"] = "sine"
    picture: bool = False
    """The set's folder has a picture of this name, which is the whole card."""
    sound: str = ""
    """A file in the set's folder."""
    label: Text | None = None

    @property
    def audible(self) -> bool:
        return bool(self.tones or self.sound)

    @property
    def words(self) -> Text | str:
        return self.label or self.name


TOYS = """
    ball balloon teddy duck kite boat car train plane rocket robot drum blocks top yo-yo die doll horse rings
    pinwheel bucket puzzle xylophone trumpet scooter dinosaur crown castle crayons skittle frog house
"""
SYLLABLES = """
    a i u e o ka ki ku ke ko sa shi su se so ta chi tsu te to na ni nu ne no ha hi fu he ho ma mi mu me mo
    ya yu yo ra ri ru re ro wa wo n
"""
PATTERNS: dict[Tone, str] = {
    "red": "13579 1234 2369 14789 456 12678 3489 23478",
    "blue": "2468 1478 3569 12369 159 24579 1268 34678",
    "green": "24568 6789 1245 12358 357 13489 2479 15679",
    "orange": "1379 2356 4789 14569 258 12579 3467 23589",
}
"""The filled squares of three by three, counted row by row. No two are alike, so colour is never needed."""


def _own_sets() -> dict[str, list[Face]]:
    return {
        "toys": [Face(name, picture=True, label=t(f"toy.{name}")) for name in TOYS.split()],
        "squares": [
            Face(cells, tone=tone, picture=True, label=t("label.squares", tone=tone, cells=" ".join(cells)))
            for tone, patterns in PATTERNS.items()
            for cells in patterns.split()
        ],
        "hiragana": [Face(name, picture=True, label=t(f"hiragana.{name}")) for name in SYLLABLES.split()],
        "sounds": [
            Face(
                name,
                "",
                None,
                (Image("speaker", "speaker.svg", sign),),
                tones,
                wave,
                label=t(f"sound.{name}"),
            )
            for name, (sign, wave, tones) in SOUNDS.items()
        ],
    }


def load_sets(points: Iterable[EntryPoint]) -> tuple[dict[str, dict[str, Face]], dict[str, pathlib.Path]]:
    """The faces by set and name, and the plugins' folders. A broken set is left out with a warning."""
    sets, folders = _own_sets(), {}
    for point in sorted(points, key=lambda point: (point.name, point.value)):
        try:
            if point.name in sets or not _SET_NAME.fullmatch(point.name):
                raise ValueError("its name is in use, or is not in lower-case letters, digits and hyphens")
            faces = convert(point.load(), list[Face])
            folder = pathlib.Path(str(sys.modules[point.module].__file__)).with_name("assets")
            _check_files(faces, folder)
            sets[point.name], folders[point.name] = _checked(faces), folder
        except Exception as error:
            log.warning("the set %r of pairs was left out: %s", point.name, error)
    return {name: {face.name: face for face in faces} for name, faces in sets.items()}, folders


def _check_files(faces: list[Face], folder: pathlib.Path) -> None:
    files = [file for file in folder.glob("*") if file.is_file()]
    names, stems = {file.name for file in files}, Counter(file.stem for file in files)
    for face in faces:
        if face.sound and face.sound not in names:
            raise ValueError(f"there is no file {face.sound} in {folder}")
        if face.picture and stems[face.name] != 1:
            raise ValueError(f"the picture of {face.name!r} must be the one file of that name in {folder}")


def _checked(faces: list[Face]) -> list[Face]:
    looks = {replace(face, name=face.name * face.picture, label=None) for face in faces}
    if not 2 <= len(faces) == len({face.name for face in faces}) == len(looks):
        raise ValueError("it needs two faces or more, which all differ in name and in look or sound")
    return faces


SETS, FOLDERS = load_sets(entry_points(group=GROUP))
