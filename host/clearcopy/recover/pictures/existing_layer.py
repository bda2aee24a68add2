"""Decides between a text that has no picture of its own to be checked by, such as an OCR layer, and our reading."""

import cmath
import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from clearcopy.language.word_lists import is_word, language_of
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph
from clearcopy.recover.overlap import holders, lie_within, split_words, with_words_replaced

# The share of the words that we read surely which a sound layer has too. Our own errors take the rest.
SOUND = 0.98
# A layer that has this share is about as good as our reading, and the two correct each other.
DECENT = 0.9
# Text that is painted from its own fonts is right or gibberish, so it takes more to overrule it.
SOUND_IF_PAINTED = 0.6
# With more of its characters in doubt than this, our reading can't overrule anything, as with handwriting.
HOPELESS = 0.3
# Ems by which a layer may be off the ink.
SLACK = 0.3


def reconciled(layer: Sequence[Glyph], read: Sequence[Glyph], is_painted: bool) -> list[Glyph]:
    if not layer:
        return list(read)
    letters = [glyph for glyph in read if glyph.text != " "]
    if not letters or sum(glyph.confidence < DOUBTFUL_BELOW for glyph in letters) > HOPELESS * len(letters):
        return list(layer)
    words = split_words(read)
    theirs = _texts_under(words, layer)
    agreed = [_same(_text(word), text) for word, text in zip(words, theirs, strict=True)]
    votes = [same for word, text, same in zip(words, theirs, agreed, strict=True) if _is_sure(word) and text]
    agreement = sum(votes) / len(votes) if len(votes) > len(words) / 4 else 0
    if agreement >= (SOUND_IF_PAINTED if is_painted else SOUND):
        disputed = [g for word, same in zip(words, agreed, strict=True) if not same and _is_sure(word) for g in word]
        uncovered = [glyph for word in words if not any(lie_within(word, layer, SLACK)) for glyph in word]
        return [*_with_doubts(layer, () if is_painted else disputed), *uncovered]
    if agreement < DECENT:
        return list(read)
    language = language_of(Counter(_text(word).lower() for word in words))
    differing = [(word, text.strip()) for word, text, same in zip(words, theirs, agreed, strict=True) if not same]
    return with_words_replaced(read, [(word, _better(word, text, language)) for word, text in differing if text])


def _better(word: Sequence[Glyph], theirs: str, language: str | None) -> list[Glyph]:
    """Of two readings that differ, the one that is an ordinary word. Names, codes and numbers stay ours, in doubt."""
    ours_known, theirs_known = (_is_ordinary(text, language) for text in (_text(word), theirs))
    if ours_known and not theirs_known:
        return list(word)
    is_code = sum(glyph.text.isdigit() for glyph in word) > 1
    if theirs_known and not is_code and (not ours_known or _text(word).lower() == theirs):
        first, step = word[0], sum(glyph.advance for glyph in word) / len(theirs)
        along = cmath.rect(step, math.radians(first.angle))
        origins = [complex(*first.origin) + index * along for index in range(len(theirs))]
        return [
            first._replace(text=character, origin=Point(at.real, at.imag), advance=step, confidence=0.6)
            for character, at in zip(theirs, origins, strict=True)
        ]
    return [glyph._replace(confidence=min(glyph.confidence, 0.4)) for glyph in word]


def _is_ordinary(text: str, language: str | None) -> bool:
    parts = text.strip(".,;:!?()'\"‘’“”-").split("-")
    return language is not None and all(part.isalpha() and is_word(part.lower(), language) for part in parts)


def _texts_under(words: Sequence[Sequence[Glyph]], layer: Sequence[Glyph]) -> list[str]:
    glyphs = [(number, glyph) for number, word in enumerate(words) for glyph in word]
    texts: dict[int, str] = defaultdict(str)
    for glyph, holder in zip(
        layer, holders([g.box.centre for g in layer], [glyph for _, glyph in glyphs], SLACK), strict=True
    ):
        if holder >= 0:
            texts[glyphs[holder][0]] += glyph.text
    return [texts[number] for number in range(len(words))]


def _with_doubts(layer: Sequence[Glyph], disputed: Sequence[Glyph]) -> list[Glyph]:
    """Where we surely read something else, one of the two is wrong."""
    under = lie_within(layer, disputed, 0)
    return [
        g._replace(confidence=0.4) if is_under and g.text != " " else g
        for g, is_under in zip(layer, under, strict=True)
    ]


def _text(word: Iterable[Glyph]) -> str:
    return "".join(glyph.text for glyph in word)


def _is_sure(word: Iterable[Glyph]) -> bool:
    return all(glyph.confidence >= DOUBTFUL_BELOW for glyph in word)


def _same(ours: str, theirs: str) -> bool:
    """In any order, since a layer's right-to-left words run either way."""
    first, second = (Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text))) for text in (ours, theirs))
    return first == second
