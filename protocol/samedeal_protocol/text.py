"""Names, room codes and dates, as people type them."""

import re
import unicodedata
from datetime import date

from .errors import Rejected

MAX_NAME_CHARS = 32
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No vowels, so a code spells no word, and no digits to mistake for letters."""
CODE_LENGTH = 6

# Controls, and the overrides that would reverse the text after a name.
_FORBIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Unicode files these as letters or symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if _FORBIDDEN.search(name):
        raise Rejected("bad_name", "A name cannot hold control characters.")
    if not any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS for char in name):
        raise Rejected("bad_name", "A name needs at least one visible character.")
    if len(name) > MAX_NAME_CHARS:
        raise Rejected("bad_name", f"A name can have at most {MAX_NAME_CHARS} characters.")
    return name


def clean_code(typed: str) -> str:
    """Ignore case, width, spaces and dashes."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()


def parse_date(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise Rejected("bad_date", f"{typed[:40]!r} is not a date: use YYYY-MM-DD.") from None
