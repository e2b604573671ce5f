"""The numbers before a puzzle's own fields, as spreadsheets and data frames hand them back."""

import json

import pytest

from tests.core.packs.toy import pair


def as_json(numbers):
    return json.dumps(numbers | pair(1, 2))


def as_csv(numbers):
    return (
        f"kind;level;sum;gap;solution;{';'.join(numbers)}\npairs;easy;3;1;[1,2];{';'.join(numbers.values())}"
    )


@pytest.mark.parametrize("write", [as_json, as_csv])
@pytest.mark.parametrize("spelling", ["{}", "{}.0", "{},00", "'{}", " {} "])
def test_a_number_that_has_become_text_is_read(pack, tmp_path, write, spelling):
    numbers = {"format": 1, "version": 7, "seed": 54475079592098}
    (file := tmp_path / "saved").write_text(write({name: spelling.format(n) for name, n in numbers.items()}))
    assert pack("import pairs --pack a", file).status == 0
    assert pack("export a").records()[0].items() >= numbers.items()


@pytest.mark.parametrize("format", ["2", "1.5", "1,000", "one", True])
def test_another_format_is_refused(pack, tmp_path, format):
    (file := tmp_path / "saved").write_text(as_json({"format": format}))
    assert "reads format 1" in pack("import pairs --pack a", file).err


@pytest.mark.parametrize("spell", [str, float])
def test_the_puzzles_own_integers_are_restored_with_the_format(pack, tmp_path, spell):
    fields = {"format": 1, "kind": " Pairs ", "digits": "1" * 81, "ratio": 0.5} | pair(1, 2)
    saved = {name: spell(value) if type(value) is int else value for name, value in fields.items()}
    (file := tmp_path / "saved").write_text(json.dumps(saved))
    assert pack("import pairs --pack a", file).status == 0
    assert f'"digits":"{"1" * 81}","ratio":0.5,"level":"easy","sum":3,"gap":1,' in pack("export a").out


@pytest.mark.parametrize("seed", ["54,475,079,592,098", "54.475.079.592.098", "54 475 079 592 098"])
def test_a_seed_may_have_its_thousands_set_apart(pack, tmp_path, seed):
    (file := tmp_path / "saved").write_text(as_csv({"format": "1", "seed": seed}))
    pack("import pairs --pack a", file)
    assert pack("export a").records()[0]["seed"] == 54475079592098


def test_an_umlaut_that_was_saved_in_two_parts_is_joined(pack, tmp_path):
    (file := tmp_path / "saved").write_bytes(as_json({"note": "Bar"}).replace("Bar", "Ba\u0308r").encode())
    pack("import pairs --pack a", file)
    assert pack("export a").records()[0]["note"] == "Bär"
