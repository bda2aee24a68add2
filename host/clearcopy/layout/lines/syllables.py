"""Indic and Thai signs that are drawn in another order than they are typed in."""

import re
import unicodedata

from clearcopy.layout.lines.chars import Char

SYLLABIC = re.compile("[\u0900-\u0eff]")
# Vowel signs that are drawn to the left of the consonants they follow, from Devanagari to Sinhala.
LEADING_VOWELS = set("िিেৈਿિେெேைെേൈෙෛ")
VIRAMAS = tuple("्্੍્୍്්")
# Ra with a virama, drawn as a hook over the end of the syllable that it begins.
REPHS = ("र्", "র্", "ર્")
# Thai and Lao "am" is drawn as a ring, perhaps a tone mark, and a long a.
_SPLIT_AM = re.compile("[\u0e4d\u0ecd]")
_WHOLE_AM = {"\u0e32": "\u0e33", "\u0eb2": "\u0eb3", "\u0e33": "\u0e33"}
# Ems. A reph takes no room of its own.
REPH_WIDTH = 0.1


def in_typed_order(chars: list[Char]) -> list[Char]:
    ordered: list[Char] = []
    vowel = None
    for char in chars:
        if vowel and not _is_consonant(char):
            ordered.append(vowel)
            vowel = None
        if char.text[0] in LEADING_VOWELS and not any(map(str.isalpha, char.text)):
            vowel = char
        elif char.text in REPHS and char.x1 - char.x0 < REPH_WIDTH * char.size:
            ordered.insert(_syllable_start(ordered), char)
        else:
            _append(ordered, char)
            if vowel and not char.text.rstrip("\u200d").endswith(VIRAMAS):
                ordered.append(vowel)
                _put_marks_last(char, vowel)
                vowel = None
    return [*ordered, vowel] if vowel else ordered


def _append(ordered: list[Char], char: Char) -> None:
    last = ordered[-1] if ordered else None
    if last and char.text in _WHOLE_AM and _SPLIT_AM.search(last.text[1:]):
        last.text, char.text = _SPLIT_AM.sub("", last.text), _WHOLE_AM[char.text]
    if last and len(whole := unicodedata.normalize("NFC", last.text + char.text)) < len(last.text + char.text):
        last.text, last.x1, last.absorbed = whole, char.x1, last.absorbed + char.indices  # a vowel in two parts
    else:
        ordered.append(char)


def _put_marks_last(consonant: Char, vowel: Char) -> None:
    """The dot of a nasal is drawn over the consonant, and typed after the vowel."""
    if len(consonant.text) > 1 and consonant.text[-1] in "ँंਂં":
        consonant.text, vowel.text = consonant.text[:-1], vowel.text + consonant.text[-1]


def _is_consonant(char: Char) -> bool:
    return char.text[0].isalpha()


def _syllable_start(chars: list[Char]) -> int:
    at = len(chars) - 1
    while at > 0 and (not _is_consonant(chars[at]) or chars[at - 1].text.endswith(VIRAMAS)) and chars[at].text != " ":
        at -= 1
    return max(at, 0)
