"""What people type or paste is taken as it was meant, or refused in one line that names the cause."""

import pytest

from spieltisch.cli.seating.names import read_names
from spieltisch.server.settings import Site


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pack list --db ~games.db", "there is no home folder '~games.db'"),
        (f"pack list --db {'a/' * 2500}", "at most 4,096 characters"),
        ("serve --host 192.168..1", "host: '192.168..1' is no address"),
        ("seating --seats 4 --rounds 1 --names \x1b[2J", r"\x1b[2J: No such file"),
        ("seating --seats 4 --rounds 1 --names long.txt", "long.txt: it is longer than 4,000,000 characters"),
    ],
    ids=["home", "long path", "host", "control character", "long list"],
)
def test_it_is_refused_with_its_cause(run, tmp_path, words, cause):
    (tmp_path / "long.txt").write_text("a" * 4_000_001)
    result = run(words)
    assert result.status == 1 and cause in result.err and result.err.count("\n") == 1


def test_the_fence_around_a_pasted_list_is_no_player(tmp_path):
    (file := tmp_path / "names.txt").write_text("```csv\nName\nAda\nBo\n```\n")
    assert read_names(file) == ["Ada", "Bo"]


def test_a_pasted_name_of_a_site_may_have_a_no_break_space():
    assert Site("Games\xa0Club").name == "Games\xa0Club"
