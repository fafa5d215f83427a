from datetime import date

import pytest

from samedeal_protocol.errors import Rejected
from samedeal_protocol.text import MAX_NAME_CHARS, clean_code, clean_name, parse_date


@pytest.mark.parametrize(
    "name", ["Ann", "李小龙", "محمد", "नमस्ते", "👩\u200d🚀", "<b>&amp;", "7", "x" * MAX_NAME_CHARS]
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_a_names_spaces_are_tidied_and_its_accents_composed():
    assert clean_name("  Zoe\u0308 \t\n Ann\u00a0") == "Zoë Ann"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "visible"),
        (" \t", "visible"),
        ("\u200b\u200d", "visible"),
        ("\u3164\u2800", "visible"),
        ("\u0301", "visible"),
        ("Ann\x00", "control"),
        ("\x1b[31mAnn", "control"),
        ("Ann\u202e", "control"),
        ("x" * (MAX_NAME_CHARS + 1), "at most 32"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(Rejected, match=cause) as refusal:
        clean_name(name)
    assert refusal.value.code == "bad_name"


@pytest.mark.parametrize(
    "typed",
    ["BCDFGH", "bcdfgh", " Bcd fgh\n", "BCD-FGH", "bcd_fgh.", "\uff22\uff23\uff24\u3000FGH"],
)
def test_a_code_is_read_in_any_case_with_stray_spaces(typed):
    assert clean_code(typed) == "BCDFGH"


def test_a_date_may_have_spaces_around_it():
    assert parse_date(" 2028-02-29 ") == date(2028, 2, 29)


@pytest.mark.parametrize("typed", ["", "today", "2027-02-29", "2027-13-01", "1/2/2027", "9" * 9999])
def test_a_bad_date_is_refused_briefly(typed):
    with pytest.raises(Rejected, match="use YYYY-MM-DD") as refusal:
        parse_date(typed)
    assert refusal.value.code == "bad_date"
    assert len(refusal.value.message) < 100
