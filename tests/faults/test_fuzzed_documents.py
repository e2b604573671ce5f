"""Damaged documents: stories, lists of names, translations, settings, logos and sets of pairs."""

import io
import json
import random
import re
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from PIL import Image

from spieltisch import Match, SpieltischError, t
from spieltisch.api.text import is_plain_line
from spieltisch.cli.pack_files import with_files_read
from spieltisch.cli.seating.names import LONGEST_NAME, number_of, read_names
from spieltisch.referee.masking import encode
from spieltisch.registry import installed
from spieltisch.server import configuration
from spieltisch.server.branding.brand import Brand
from spieltisch.server.branding.icons import _read
from spieltisch.translations.library import TextPart, Translations
from spieltisch_games.pairs import sets
from spieltisch_games.reversi import Reversi
from spieltisch_generators.logic_grid import LogicGridOptions
from tests.faults.fuzzing import bounded, distort, fuzz, mangle
from tests.generators.logic_grid.test_own_stories import GRID, STORY

ROOT = Path(__file__).parents[2]
SETTINGS = """
db = "~/games.db"
port = 8765
bot_pause = 0.5
unload_after = 10
proxies = ["10.0.0.0/8"]
hosts = ["*.example.org"]
origins = ["https://example.org"]
limits.connections = 100
relay.stun = ["stun:stun.example.org:3478"]
push = { contact = "games@example.org", services = ["https://push.example.org"] }
tls.certificate = "~/chain.pem"
plugins.without = ["skat"]
site = { name = "Riverside Games Club", table = "#1d4e89", accent = "#c51" }
"""
FACES = [
    {"name": "rain", "sign": "☂", "tone": "blue"},
    {"name": "sun", "drawing": [{"is": "shape", "id": "sun", "form": "circle", "w": 0.6, "h": 0.6}]},
    {"name": "thunder", "sign": "♪", "tones": [[900, 0.1], [200, 1.0]], "wave": "noise"},
]


def as_toml(value):
    """TOML has no null, and otherwise spells a value much as JSON does."""
    match value:
        case dict():
            return "{" + ", ".join(f"{as_toml(key)} = {as_toml(held)}" for key, held in value.items()) + "}"
        case list():
            return f"[{', '.join(map(as_toml, value))}]"
    return "nan" if value is None else json.dumps(value, ensure_ascii=False)


def damaged_toml(rng, text):
    if rng.random() < 0.3:
        return mangle(rng, text.encode())
    tables = tomllib.loads(text)
    key = rng.choice(list(tables))
    tables[key] = distort(rng, tables[key])
    return "\n".join(f"{as_toml(key)} = {as_toml(held)}" for key, held in tables.items()).encode()


def test_a_damaged_story_is_refused_or_gives_a_puzzle_that_verifies(tmp_path):
    file = tmp_path / "story.toml"

    def tell(story):
        options = LogicGridOptions(categories=3, items=3, story=story)
        if puzzle := GRID.generate(1, "easy", options):
            GRID.verify(puzzle)

    def attempt(rng):
        file.write_bytes(damaged_toml(rng, STORY))
        tell(with_files_read(GRID, {"story": str(file)})["story"])

    # Outside the bounds, since the solver may have to be compiled.
    tell(STORY)
    fuzz("story", 30, attempt)


def test_a_damaged_list_of_names_is_refused_or_gives_names_that_can_be_told_apart(tmp_path):
    file = tmp_path / "names.csv"
    sound = [
        "1. Ada\n2. Lovelace, Bo\n3. Zoë\n",
        'Club evening\n\nVorname;Name;Ort\nAda;Berg;"Am See 1\nKiel"\nBo;Tal;Ulm\n',
        "Name,Paid\r\nAda,yes\r\nBo,no\r\n",
    ]

    def attempt(rng):
        file.write_bytes(mangle(rng, rng.choice(sound).encode(rng.choice(("utf-8", "cp1252", "utf-16")))))
        names = read_names(file)
        assert all(0 < len(name) <= LONGEST_NAME for name in names)
        assert [number_of(name, names) for name in names] == list(range(1, len(names) + 1))

    fuzz("names", 200, attempt)


def test_a_damaged_translation_is_named_and_leaves_no_text_without_words(tmp_path):
    (folder := tmp_path / "pl" / "games").mkdir(parents=True)
    translations, part = Translations({"reversi": Reversi}), TextPart.of(Reversi)
    sound = {
        folder / "reversi.toml": (ROOT / "tests/languages/pl/games/reversi.toml").read_text("utf-8"),
        folder.parent / "language.toml": 'name = "Polski"\nplurals = "pl"\n',
    }
    # The shared texts take longest, and are the same in each case.
    shared = translations.original(TextPart.of(None))
    english = translations.texts(part, "en")

    def attempt(rng):
        chosen = rng.choices(list(sound), (4, 1))[0]
        for file, text in sound.items():
            file.write_bytes(damaged_toml(rng, text) if file == chosen else text.encode())
        translations.add_language(folder.parent)
        translations.original = lambda one: shared if one != part else translations._original(part)
        book = translations.phrasebook(Reversi, "pl", ["Ada"])
        assert all(book.say(t(key.removesuffix(".other"), count=5, seat=0)).strip() for key in english)
        assert is_plain_line(translations.name_of("pl"))
        translations.gaps(part, "pl")
        if faults := translations.translation(part, "pl").faults:
            raise SpieltischError(" ".join(faults))

    fuzz("translation", 100, attempt)


def test_damaged_settings_are_refused_or_give_a_look(tmp_path):
    file = tmp_path / "spieltisch.toml"

    def attempt(rng):
        file.write_bytes(damaged_toml(rng, SETTINGS))
        page = Brand(configuration.load(file).site).applied("index.html", b"<title>Spieltisch</title>")
        assert re.fullmatch(rb"<title>[^<>]+</title>", page)

    fuzz("settings", 100, attempt)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_logo_is_refused_or_read(tmp_path, format):
    file, picture = tmp_path / "logo", Image.frombytes("RGB", (16, 16), random.Random(1).randbytes(768))
    (turned := Image.Exif()).update({0x0112: 6, 0x010F: "A camera"})
    picture.save(sound := io.BytesIO(), format, exif=turned)

    def attempt(rng):
        file.write_bytes(mangle(rng, sound.getvalue()))
        assert _read(file).getbbox()

    fuzz(format, 100, attempt)


def test_a_logo_that_is_too_large_is_not_read_whole(tmp_path):
    with (file := tmp_path / "logo.png").open("wb") as sparse:
        sparse.truncate(10**10)
    with bounded("logo"), pytest.raises(SpieltischError, match="larger than 64 MiB"):
        _read(file)


def test_a_damaged_set_of_pairs_is_left_out_or_can_be_played(monkeypatch):
    game = installed().games["pairs"]

    def attempt(rng):
        monkeypatch.setitem(globals(), "DAMAGED_FACES", distort(rng, FACES))
        found, _ = sets.load_sets([EntryPoint("weather", f"{__name__}:DAMAGED_FACES", sets.GROUP)])
        assert found.keys() >= sets.SETS.keys()
        if "weather" not in found:
            raise SpieltischError("it was left out")
        # The option knows only the names of the installed sets.
        monkeypatch.setitem(sets.SETS, "sounds", found["weather"])
        match = Match.new(game, options={"set": "sounds", "width": 2, "height": 2}, seed=1)
        while not match.outcome and len(match.inputs) < 6:
            match.play(seat := match.on_turn[0], rng.choice(match.moves(seat)))
            assert encode(match.scene(seat))

    fuzz("pairs", 50, attempt)
