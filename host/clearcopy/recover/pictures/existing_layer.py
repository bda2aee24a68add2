"""Decides between a text that has no picture of its own to be checked by, such as an OCR layer, and our reading."""

import cmath
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from clearcopy.language.word_lists import LISTED_WORDS, language_of, uses_of
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph, Source
from clearcopy.recover.overlap import holders, lie_within, split_words, with_words_replaced

# The share of the words that we read surely which a sound layer has too. Our own errors take the rest.
SOUND = 0.99
# A layer that has this share is about as good as our reading, and the two correct each other.
DECENT = 0.9
# Text that is painted from its own fonts is right or gibberish, so it takes more to overrule it.
SOUND_IF_PAINTED = 0.6
# With more of its characters in doubt than this, our reading can't overrule anything, as with handwriting.
HOPELESS = 0.3
# Ems by which a layer may be off the ink.
SLACK = 0.3
# The confidence of a word that one reading settled for the other, and of one that is left open between them.
MENDED, DISPUTED = 0.6, 0.4
FAR_COMMONER = 50  # times; the lists hold many strings that are hardly words
CAPITALS = re.compile(r"\W*[A-Z]{2,}\W*")
BRACKETS = "()[]"
# What old OCR puts inside a word for a letter that it can't read.
DEBRIS = re.compile(r'[~^|\\]|[^\W\d_]["/!;:<>{}][^\W\d_]')


def reconciled(layer: Sequence[Glyph], read: Sequence[Glyph], is_painted: bool) -> list[Glyph]:
    if not layer:
        return list(read)
    letters = [glyph for glyph in read if glyph.text != " "]
    if not letters or sum(glyph.confidence < DOUBTFUL_BELOW for glyph in letters) > HOPELESS * len(letters):
        return list(layer)
    words = split_words(read)
    pairs = list(zip(words, _glyphs_under(words, layer), strict=True))
    votes = [_has_same_letters(_text(word), _text(under)) for word, under in pairs if _is_sure(word) and under]
    agreement = sum(votes) / len(votes) if len(votes) > len(words) / 4 else 0
    language = language_of(Counter(_text(word).lower() for word in words), LISTED_WORDS)
    if agreement >= (SOUND_IF_PAINTED if is_painted else SOUND):
        uncovered = [glyph for word in words if not any(lie_within(word, layer, SLACK)) for glyph in word]
        return [*(layer if is_painted else _mended(layer, pairs, language)), *uncovered]
    if agreement < DECENT:
        return list(read)
    disputed = [(word, under) for word, under in pairs if under and not _has_same_letters(_text(word), _text(under))]
    return with_words_replaced(read, [(word, _over_ours(word, _text(under), language)) for word, under in disputed])


def _mended(
    layer: Sequence[Glyph], pairs: Sequence[tuple[list[Glyph], list[Glyph]]], language: str | None
) -> list[Glyph]:
    """A layer may lie so far off the ink that only a part of its word is under ours. That can only be marked."""
    wholes = {(id(word[0]), len(word)) for word in split_words(layer)}
    replacements = []
    for ours, theirs in pairs:
        if theirs and _text(ours) != _text(theirs):
            if (id(theirs[0]), len(theirs)) in wholes:
                replacements.append((theirs, _over_layer(ours, theirs, language)))
            elif _is_sure(ours) and not _has_same_letters(_text(ours), _text(theirs)):
                replacements += [([old], [new]) for old, new in zip(theirs, _disputed(theirs), strict=True)]
    return with_words_replaced(layer, replacements)


def _over_layer(ours: Sequence[Glyph], theirs: Sequence[Glyph], language: str | None) -> list[Glyph]:
    """A word of a sound layer gives way only to a sure reading of ours that is plainly better, or as good a word."""
    new, old = _text(ours), _text(theirs)
    ours_known, theirs_known = _is_ordinary(new, language), _is_ordinary(old, language)
    if _has_same_letters(new, old) and not (ours_known and not theirs_known):
        lacks_bracket = any(new.count(bracket) > old.count(bracket) for bracket in BRACKETS)
        return _in_place_of(theirs, new, 1) if lacks_bracket and _is_sure(ours) else list(theirs)
    if theirs_known and not ours_known and not any(map(str.isdigit, new)):
        return list(theirs)
    if ours_known and (_is_sure(ours) or not theirs_known):
        is_certain = _is_sure(ours) and not theirs_known and not any(map(str.isdigit, old))
        return _in_place_of(theirs, new, MENDED if is_certain else DISPUTED)
    if _is_sure(ours) and DEBRIS.search(old) and not DEBRIS.search(new):
        return _in_place_of(theirs, new, DISPUTED)
    return _disputed(theirs)


def _over_ours(word: Sequence[Glyph], theirs: str, language: str | None) -> list[Glyph]:
    """Of two readings that differ, the one that is an ordinary word. Names, codes and numbers stay ours, in doubt."""
    ours_known, theirs_known = (_is_ordinary(text, language) for text in (_text(word), theirs))
    if (ours_known and not theirs_known) or (
        _is_sure(word) and DEBRIS.search(theirs) and not DEBRIS.search(_text(word))
    ):
        return list(word)
    if DEBRIS.search(_text(word)) and not DEBRIS.search(theirs) and len(theirs) == len(word) and not ours_known:
        return _in_place_of(word, theirs, DISPUTED)
    is_abbreviation = _is_sure(word) and bool(CAPITALS.fullmatch(_text(word))) and _text(word).lower() != theirs
    # A list can't tell the C that names something from a c, but its height can.
    is_lone_letter = _is_sure(word) and sum(glyph.text.isalpha() for glyph in word) == 1 == sum(
        map(str.isalpha, theirs)
    )
    is_code = is_abbreviation or is_lone_letter or sum(glyph.text.isdigit() for glyph in word) > 1
    if theirs_known and not is_code and (not ours_known or _text(word).lower() == theirs):
        return _in_place_of(word, theirs, MENDED)
    if ours_known and not is_code and _uses(theirs, language) > FAR_COMMONER * _uses(_text(word), language):
        return _in_place_of(word, theirs, DISPUTED)
    return _disputed(word)


def _in_place_of(word: Sequence[Glyph], text: str, confidence: float) -> list[Glyph]:
    """The text, spread evenly over the word's place."""
    first, last = word[0], word[-1]
    step = (math.dist(first.origin, last.origin) + last.advance) / len(text)
    along = cmath.rect(step, math.radians(first.angle))
    origins = [complex(*first.origin) + index * along for index in range(len(text))]
    kept = first._replace(advance=step, confidence=confidence, source=Source.OCR, shape="", specimen=-1)
    return [kept._replace(text=each, origin=Point(at.real, at.imag)) for each, at in zip(text, origins, strict=True)]


def _disputed(word: Sequence[Glyph]) -> list[Glyph]:
    return [glyph._replace(confidence=min(glyph.confidence, DISPUTED)) for glyph in word]


def _is_ordinary(text: str, language: str | None) -> bool:
    return _uses(text, language) > 0


def _uses(text: str, language: str | None) -> float:
    """In a million words, or 0 for what is no ordinary word."""
    parts = re.split("[-—]", text.strip(".,;:!?()[]'\"‘’“”-—"))
    are_words = all(part.isalpha() and (part[1:].islower() or part.isupper() or len(part) == 1) for part in parts)
    return min(uses_of(part.lower(), language) for part in parts) if language and are_words else 0


def _glyphs_under(words: Sequence[Sequence[Glyph]], layer: Sequence[Glyph]) -> list[list[Glyph]]:
    """For each of our words, the layer's glyphs that lie on it."""
    glyphs = [(number, glyph) for number, word in enumerate(words) for glyph in word]
    letters = [glyph for glyph in layer if glyph.text.strip()]
    found = holders([glyph.box.centre for glyph in letters], [glyph for _, glyph in glyphs], SLACK)
    under: list[list[Glyph]] = [[] for _ in words]
    for glyph, holder in zip(letters, found, strict=True):
        if holder >= 0:
            under[glyphs[holder][0]].append(glyph)
    return under


def _text(word: Iterable[Glyph]) -> str:
    return "".join(glyph.text for glyph in word)


def _is_sure(word: Iterable[Glyph]) -> bool:
    return all(glyph.confidence >= DOUBTFUL_BELOW for glyph in word)


def _has_same_letters(ours: str, theirs: str) -> bool:
    """In any order, since a layer's right-to-left words run either way."""
    first, second = (Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text))) for text in (ours, theirs))
    return first == second
