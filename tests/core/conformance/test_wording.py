from spieltisch import t
from spieltisch.conformance.wording import Wording
from tests.core.toys import Race


def test_a_placeholder_must_name_texts_that_exist():
    wording = Wording(Race)
    wording.books["en"].texts.update({"a": "{x:nowhere}", "b": "{x:category} {x:text} {x:seat} {x}"})
    wording.books["de"].texts.update(a="", b="")
    assert [fault.message for fault in wording.faults(t("a", x=1))] == ["text/en.toml lacks `nowhere.*`"]
    assert list(wording.faults(t("b", x=1))) == []
