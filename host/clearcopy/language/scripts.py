"""Which script a letter belongs to, by Unicode's tables."""

import unicodedata
from functools import cache

from fontTools import unicodedata as tables

# What users and Tesseract call them.
NAMES = {"Han": "Chinese", "Hiragana": "Japanese", "Katakana": "Japanese"}
# The styled letters of formulas, to which Unicode gives no script. In a font they make an alphabet of their own.
MATHEMATICAL = "Mathematical"
SHARED = ("Common", "Inherited", "Unknown")
# Unicode counts these as Latin letters, but they stand beside numbers as signs do.
ORDINAL_SIGNS = "ªº"


@cache
def script_of(text: str) -> str:
    """Of its first character, such as "Latin" or "Devanagari". Empty for digits, signs and accents that all share."""
    if not text or unicodedata.category(text[0])[0] not in "LM" or text[0] in ORDINAL_SIGNS:
        return ""
    if tables.block(text[0]) == "Mathematical Alphanumeric Symbols":
        return MATHEMATICAL
    name: str = tables.script_name(tables.script(text[0]))
    if name in SHARED:  # Arabic vowel marks and the Japanese long vowel count for the script whose block they are in
        name = tables.script_name(tables.script_code(tables.block(text[0]), default=None), default="")
    return NAMES.get(name, name)
