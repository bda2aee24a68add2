"""Signs that Tesseract's models get wrong in the same way every time."""

import unicodedata
from collections.abc import Sequence

from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.engines.recogniser import OcrWord
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.languages.catalogue import Language
from clearcopy.ocr.read.alignment import Letter

# The Greek model writes the micro sign for mu, and sees the breathings of old Greek on capitals.
_MODERN_GREEK = str.maketrans({"µ": "μ", "\u0313": None, "\u0314": None, "᾽": None, "\u0300": "\u0301"})
# What the Arabic model, which has no Arabic comma, reads one as.
_COMMA_READINGS = ",.،ء»؛'‘`"
# An Arabic comma is this much taller than wide, and this high in strip heights. A full stop is round, a hamza wide.
COMMA_SLENDERNESS = 1.25, 2.6
COMMA_HEIGHT = 0.12, 0.33


def respelled(words: Sequence[OcrWord], language: Language) -> list[OcrWord]:
    return _with_syllables_joined(words) if language.script == "Hangul" else [_respelled(w, language) for w in words]


def _with_syllables_joined(words: Sequence[OcrWord]) -> list[OcrWord]:
    """The Korean model makes a word of every syllable or two, with boxes too rough to place them by."""
    joined: list[OcrWord] = []
    for word in words:
        if joined and script_of(joined[-1].text[-1]) == script_of(word.text[0]) == "Hangul":
            last = joined.pop()
            confidence = min(last.confidence, word.confidence)
            word = OcrWord(last.characters + word.characters, last.x0, max(last.x1, word.x1), confidence)
        joined.append(word)
    return joined


def _respelled(word: OcrWord, language: Language) -> OcrWord:
    if language.script != "Greek":
        return word
    characters = (
        each._replace(
            text=unicodedata.normalize("NFC", unicodedata.normalize("NFD", each.text).translate(_MODERN_GREEK))
        )
        for each in word.characters
    )
    return word._replace(characters=tuple(each for each in characters if each.text) or word.characters)


def with_arabic_comma(words: list[list[Letter]], leftmost: Box, strip: Strip) -> list[list[Letter]]:
    """The words, ending in an Arabic comma if that is what their leftmost ink is."""
    if not words or not words[0] or not (_is_comma(leftmost, strip) or words[0][0].text.endswith(",")):
        return words
    first, *others = words[0]
    comma = Letter(Character("،", leftmost.x0, leftmost.x1, 0.9), leftmost, True)
    if first.box.x0 >= leftmost.x1:
        word = [comma, first, *others]
    elif first.box.x1 <= leftmost.x1:
        word = [comma, *others]
    elif first.text[-1] in _COMMA_READINGS:
        character = first.character._replace(text=first.text.rstrip(_COMMA_READINGS) + "،", confidence=0.9)
        word = [first._replace(character=character), *others]
    else:
        return words
    return [word, *words[1:]]


def _is_comma(column: Box, strip: Strip) -> bool:
    is_one_blot = bool((strip.blots[:, :4] == column).all(axis=1).any())
    return (
        is_one_blot
        and COMMA_SLENDERNESS[0] < column.height / column.width < COMMA_SLENDERNESS[1]
        and COMMA_HEIGHT[0] < column.height / len(strip.picture) < COMMA_HEIGHT[1]
    )
