"""Indic and Thai signs that are drawn in another order than they are typed in."""

import re
import unicodedata

from clearcopy.layout.lines.chars import Sign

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


def in_typed_order(signs: list[Sign]) -> list[Sign]:
    ordered: list[Sign] = []
    vowel = None
    for sign in signs:
        if vowel and not _is_consonant(sign):
            ordered.append(vowel)
            vowel = None
        if sign.text[0] in LEADING_VOWELS and not any(map(str.isalpha, sign.text)):
            vowel = sign
        elif sign.text in REPHS and sign.x1 - sign.x0 < REPH_WIDTH * sign.size:
            ordered.insert(_syllable_start(ordered), sign)
        else:
            _append(ordered, sign)
            if vowel and not sign.text.rstrip("\u200d").endswith(VIRAMAS):
                ordered.append(vowel)
                _put_marks_last(sign, vowel)
                vowel = None
    return [*ordered, vowel] if vowel else ordered


def _append(ordered: list[Sign], sign: Sign) -> None:
    last = ordered[-1] if ordered else None
    if last and sign.text in _WHOLE_AM and _SPLIT_AM.search(last.text[1:]):
        last.text, sign.text = _SPLIT_AM.sub("", last.text), _WHOLE_AM[sign.text]
    if last and len(whole := unicodedata.normalize("NFC", last.text + sign.text)) < len(last.text + sign.text):
        last.text, last.x1, last.absorbed = whole, sign.x1, last.absorbed + sign.indices  # a vowel in two parts
    else:
        ordered.append(sign)


def _put_marks_last(consonant: Sign, vowel: Sign) -> None:
    """The dot of a nasal is drawn over the consonant, and typed after the vowel."""
    if len(consonant.text) > 1 and consonant.text[-1] in "ँंਂં":
        consonant.text, vowel.text = consonant.text[:-1], vowel.text + consonant.text[-1]


def _is_consonant(sign: Sign) -> bool:
    return sign.text[0].isalpha()


def _syllable_start(signs: list[Sign]) -> int:
    at = len(signs) - 1
    while at > 0 and (not _is_consonant(signs[at]) or signs[at - 1].text.endswith(VIRAMAS)) and signs[at].text != " ":
        at -= 1
    return max(at, 0)
