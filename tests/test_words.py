import tomllib

import pytest

from minerador.resources import resource
from minerador.words import any_pattern, cues, entries, languages_of, section


def test_lists_of_one_name_add_up_across_languages():
    assert {"fax", "facsimile"} <= set(entries("phone.fax"))
    assert cues("phone.fax").found_in("Our FACSIMILE:")


def test_naming_languages_leaves_the_others_out_and_keeps_the_common_file():
    portuguese = entries("phone.fax", ("pt",))
    assert "fax" in portuguese
    assert "facsimile" not in portuguese
    assert section("phone", ("pt",))["fax"] == portuguese
    assert {"en", "pt"} <= set(languages_of("phone"))


def test_a_misspelt_list_is_an_error():
    with pytest.raises(KeyError):
        any_pattern("phone.faxx")


def test_every_file_is_named_for_a_language_and_can_be_read():
    for path in resource("ontology", "words").glob("*/*"):
        assert path.stem == "common" or len(path.stem) == 2, path
        assert tomllib.loads(path.read_text(encoding="utf-8")), path
