import shutil
from pathlib import Path

import pytest

from spieltisch import Match, hookimpl, t
from spieltisch.conformance.texts import TextCheck
from spieltisch.languages import related
from spieltisch.packs.printing.design import Design
from spieltisch.registry import Registry, installed
from spieltisch.testing import check_game
from spieltisch.texts import Phrasebook, texts_in
from spieltisch.translations.review import Original
from tests.languages import allumettes
from tests.languages.allumettes import Allumettes

ENGLISH = "Ada has to pass."
RUSSIAN = """[event.placed]
one = "{seat} {cell}: {count} фишку"
few = "{seat} {cell}: {count} фишки"
many = "{seat} {cell}: {count} фишек"
other = "{seat} {cell}: {count} фишки"
"""


def turned(book, *counts):
    """The last two words of Reversi's event for each count."""
    said = (book.say(t("event.placed", seat=0, cell="c4", count=count)) for count in counts)
    return ", ".join(" ".join(words.rstrip(".").split()[-2:]) for words in said)


def faults(registry, language, part="games/reversi"):
    return registry.translations.translation(registry.translations.parts[part], language).faults


def test_a_plugin_translates_another_packages_game_with_its_plural_forms(registry, translate):
    polish = registry.translations.phrasebook(registry.games["reversi"], "pl", ["Ada"])
    assert turned(polish, 1, 2, 5, 12, 21, 22) == (
        "jeden pionek, 2 pionki, 5 pionków, 12 pionków, 21 pionków, 22 pionki"
    )
    assert polish.say(t("event.passed", seat=0)) == ENGLISH
    assert turned(translate("ru", reversi=RUSSIAN), 1, 3, 11, 21) == "1 фишку, 3 фишки, 11 фишек, 21 фишку"
    assert registry.plugins["tests.languages"].languages == ["pl"]


@pytest.mark.parametrize("language", ["ru", "fr", "ja"])
def test_english_that_fills_a_gap_keeps_its_own_plural_rule(translate, language):
    assert turned(translate(language, shared=""), 0, 1, 21) == "0 discs, one disc, 21 discs"


def test_a_language_with_one_form_takes_no_english_singular(translate):
    book = translate("ja", reversi='event.placed.other = "{seat} {cell} {count} 枚"')
    assert turned(book, 1, 2) == "1 枚, 2 枚"


def test_a_language_that_nobody_knows_borrows_its_rules(registry, translate, tmp_path):
    (tmp_path / "qqq").mkdir()
    (tmp_path / "qqq/language.toml").write_text('name = "Hausdeutsch"\nplurals = "ru"')
    assert turned(translate("qqq", reversi=RUSSIAN), 21) == "21 фишку"
    names = [registry.translations.name_of(tag) for tag in registry.translations.languages]
    assert names == ["English", "Deutsch", "Français", "Polski", "Hausdeutsch"]


def test_a_region_falls_back_to_its_language_and_then_to_english(registry, translate):
    book = translate("de_ch", reversi='title = "Umdreherli"')
    assert registry.translations.nearest("de-CH") == "de-CH"
    assert (book.say(t("title")), book.say(t("category.board"))) == ("Umdreherli", "Brettspiele")
    assert related("pt-BR", ["en", "pt-PT", "pt", "pt-BR"]) == ["pt-BR", "pt", "pt-PT"]
    nearest = [registry.translations.nearest(tag) for tag in ("de-AT", "PL_pl", "pli", "", "../de")]
    assert nearest == ["de", "pl", "en", "en", "en"]


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [
        ('event.passed = "{gracz} pasuje"', "`event.passed` has {gracz}, but the original has {seat}"),
        ('event.passed = "{seat:text} pasuje"', "`event.passed` has {seat:text} for {seat}"),
        ('event.passed = "{seat:card} pasuje"', "`event.passed` has {seat:card} for {seat}"),
        ('event.passed = "{seat} \\u001b[2J"', "`event.passed` has a control character"),
        ('event.placed.one = "{seat} {cell}"', "`event.placed` lacks its form `other`"),
        ('seat = "{number:seat}"', "`seat` has {number:seat} for {number}"),
        ('"event.placed@plurals" = "ru"', "`event.placed@plurals` is no text"),
        ('event.passed = "{seat} pasuje', "Unterminated string"),
        ('event.passed = "{seat} pasuję"'.encode("cp1250"), "is not saved as UTF-8"),
        ('event.passed = "{seat} pasuje"'.encode("utf-16"), "is not saved as UTF-8"),
        pytest.param("a = " + "[" * 2000, "is nested too deeply", id="deep"),
        pytest.param("a." * 50_000 + "a = 1", "is nested too deeply", id="deep key"),
        ('event.passed =\xa0"{seat} pasuje"', "that line has a no-break space"),
        pytest.param("#" * (2**20 + 1), "is larger than 1 MiB", id="large"),
    ],
)
def test_a_wrong_translation_is_named_and_not_used(registry, translate, wrong, fault):
    book = translate("cs", reversi=wrong)
    assert [book.say(t("event.passed", seat=0)), book.say(t("seat", number=2))] == [ENGLISH, "Seat 2"]
    assert turned(book, 1, 21) == "one disc, 21 discs"
    (found,) = faults(registry, "cs")
    assert fault in found
    assert "reversi.toml" in found


@pytest.mark.parametrize(
    ("doubtful", "fault"),
    [
        ('event.passed = "{seat пас"', "`event.passed` lacks {seat}"),
        (
            RUSSIAN.replace("{count} фишку", "одну"),
            "`event.placed.one` lacks {count}, though it is for 1, 21",
        ),
        ('titel = "Реверси"\nevent.passed = "{seat} пас"', "`titel` is no key of the original"),
    ],
)
def test_an_omission_is_named(registry, translate, doubtful, fault):
    translate("ru", reversi=doubtful)
    (found,) = faults(registry, "ru")
    assert fault in found


def test_a_translation_may_inflect_words_and_reword_a_shared_text(registry, translate):
    lines = ['\ufeffstatus.place = "Hraješ {tone:with}."', 'with.black = "černými"', 'token.pass = "Dál"']
    book = translate("cs", reversi="\r\n".join(lines))
    assert [book.say(t("status.place", tone="black")), book.say(t("token.pass"))] == [
        "Hraješ černými.",
        "Dál",
    ]
    assert faults(registry, "cs") == []


@pytest.mark.parametrize(
    ("name", "about", "problem"),
    [
        ("polish", "", "is not named for a language"),
        ("qqq", 'plurals = "qqq"', "no plural rules are known"),
        ("qqq", 'nmae = "Q"', "but not `nmae`"),
    ],
)
def test_a_wrong_folder_is_its_plugins_problem(tmp_path, name, about, problem):
    (tmp_path / name).mkdir()
    (tmp_path / name / "language.toml").write_text(about)

    class Plugin:
        @hookimpl
        def spieltisch_languages(self):
            return [tmp_path / name]

    registry = Registry()
    registry.add("wrong", Plugin)
    assert problem in registry.plugins["wrong"].problems[0]
    assert registry.translations.languages == ["en", "de"]


@pytest.mark.parametrize("language", ["en", "de", "pl", "fr"])
def test_a_game_in_french_alone_is_read_in_french_with_its_rule_for_zero(registry, language):
    for book in (Phrasebook.of(Allumettes, language), registry.translations.phrasebook(Allumettes, language)):
        said = [book.say(t("event.remain", count=count)) for count in (0, 1, 2)]
        assert said == ["Il reste 0 allumette.", "Il reste 1 allumette.", "Il reste 2 allumettes."]
    assert registry.translations.rules(Allumettes, language).startswith("Prenez")


def test_a_plugin_translates_a_french_game_into_english(registry, translate):
    translate("en", allumettes='title = "Matchsticks"')
    titles = [registry.translations.texts_of(Allumettes, tag)["title"] for tag in ("en", "de", "fr")]
    assert titles == ["Matchsticks", "Matchsticks", "Allumettes"]
    assert registry.translations.texts_of(Allumettes, "de")["take"] == "Prendre {count}"


@pytest.fixture
def renamed(tmp_path, monkeypatch):
    """Gives the French game's files out as another language's."""

    def rename(language):
        own = Path(allumettes.__file__).parent / "text"
        (tmp_path / "text").mkdir()
        for name in ("{}.toml", "rules.{}.md"):
            shutil.copy(own / name.format("fr"), tmp_path / "text" / name.format(language))
        monkeypatch.setattr(allumettes, "__file__", str(tmp_path / "__init__.py"))

    return rename


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_game_with_one_language_conforms(renamed, language):
    renamed(language)
    check_game(Allumettes)
    assert Match.new(Allumettes).suggest(0, "random") in "123"


def test_a_game_needs_the_plural_forms_of_its_language(renamed):
    renamed("pl")
    assert [fault.message for fault in TextCheck(Allumettes).declared()] == [
        "text/pl.toml lacks `event.remain.few`",
        "text/pl.toml lacks `event.remain.many`",
    ]


def test_a_book_has_the_languages_words_and_a_generator_gets_a_language_that_it_knows(registry):
    design = Design(language="pl")
    assert [design.words("book.puzzles", count=count) for count in (24, 25)] == [
        "24 łamigłówki",
        "25 łamigłówek",
    ]
    sudoku = installed().generator("sudoku")
    assert [Design(language=tag).language_for(sudoku) for tag in ("pl", "de-AT")] == ["en", "de"]


def test_our_german_is_whole_and_has_the_placeholders_of_the_english():
    translations = installed().translations
    for part in translations.parts.values():
        assert translations.gaps(part, "de") == []
        english, german = (texts_in(part.folder, language) for language in ("en", "de"))
        if not part.name.startswith("games/"):
            assert Original([english]).review(german, "de").faults == []
