"""Lines in a script that only Tesseract reads. It garbles the numbers, codes and Latin words among them, so those are
read again by PP-OCR, and the better reading of each word is kept."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from clearcopy.model import Box
from clearcopy.ocr import ppocr, tesseract
from clearcopy.ocr.character import Character, mean_confidence, text_of, words_of
from clearcopy.ocr.ink import Alignment, Letter, align, columns_of
from clearcopy.ocr.line import Line, read_built_in, regrouped
from clearcopy.ocr.scripts import LATIN_KIN, SPELLED_OUT, Language, script_of
from clearcopy.ocr.spelling import respelled, with_arabic_comma
from clearcopy.ocr.strip import Strip
from clearcopy.ocr.tesseract import Word

SURE = 0.88  # Tesseract's confidence in a word above which, if it is all letters, it isn't read again
FITS = 0.6  # its confidence in a line below which the line may be in another script
COMPLETE = 0.8  # the quality from which PP-OCR's reading accounts for a word
WORD_GAP = 0.12  # strip heights of white that may part two words
LATIN_TWINS = frozenset("ABCEHIKMNOPTXYZacekopxyvuimnrtbNRW036")  # what PP-OCR makes of Cyrillic and Greek letters
NUMBER = re.compile(r"[0-9]+(?:[.,:/–-][0-9]+)*")


@dataclass
class _Stretch:
    """Ink that is one word, or several that the two recognisers cut differently."""

    columns: list[Box]
    native: list[Word] = field(default_factory=list)
    latin: list[list[Character]] = field(default_factory=list)


def read_foreign(strips: Sequence[Strip], language: Language) -> list[Line]:
    return [_line(strip, words, language) for strip, words in zip(strips, words_on(strips, language), strict=True)]


def words_on(strips: Sequence[Strip], language: Language) -> list[list[Word]]:
    lines = tesseract.read([strip.picture for strip in strips], language.code)
    return [[respelled(word, language) for word in words] for words in lines]


def fit(words: Sequence[Word], script: str) -> float:
    """How well a language explains a line: Tesseract's confidence, counted for words in that script only."""
    lettered = [word for word in words if not NUMBER.search(word.text) or word.confidence < FITS]
    width = sum(word.x1 - word.x0 for word in lettered)
    return sum((w.x1 - w.x0) * w.confidence for w in lettered if _is_native(w.text, script)) / (width or 1)


def _line(strip: Strip, words: Sequence[Word], language: Language) -> Line:
    script = language.script
    if fit(words, script) < FITS and (other := read_built_in(strip)).quality > 0.95 and len(other.letters) > 15:
        return other
    columns = columns_of(strip)
    clusters = _clusters(columns, WORD_GAP * len(strip.picture))
    owned = _owners(clusters, words)
    owners = [owner for cluster in owned for owner in cluster]
    suspects = [any(_is_suspect(owner, script) for owner in cluster) for cluster in owned for _ in cluster]
    stretches = _stretches(columns, owners, words_of(_read_again(strip, columns, suspects)))
    for orphan in (word for word in words if word not in owners and word.confidence > FITS):
        host = min(stretches, key=lambda stretch: abs(Box.around(stretch.columns).centre.x - orphan.x0))
        host.native = sorted([*host.native, orphan], key=lambda word: word.x0)
    chosen = [word for stretch in stretches for word in _choose(stretch, strip, script) if word]
    letters = [letter for word in chosen for letter in word]
    return Line(strip, chosen, Alignment(letters, []).quality)


def _is_native(text: str, script: str) -> bool:
    found = set(map(script_of, text))
    return script in found or (script == "Vietnamese" and "Latin" in found)


def _is_suspect(word: Word | None, script: str) -> bool:
    if word is None or word.confidence < SURE:
        return True
    core = word.text.strip(".,:;()«»“”।")
    return len(core) < 2 or not all(unicodedata.category(character)[0] in "LM" for character in core)


def _clusters(columns: Sequence[Box], gap: float) -> list[list[Box]]:
    clusters: list[list[Box]] = []
    for column in columns:
        if not clusters or column.x0 - max(other.x1 for other in clusters[-1]) > gap:
            clusters.append([])
        clusters[-1].append(column)
    return clusters


def _owners(clusters: Sequence[Sequence[Box]], words: Sequence[Word]) -> list[list[Word | None]]:
    """Each column's word. Tesseract's boxes are off by a letter or so, so white between clusters counts for more."""
    spans = [Box.around(cluster) for cluster in clusters]
    homes = [max(spans, key=lambda span: min(span.x1, word.x1) - max(span.x0, word.x0)) for word in words]
    owners = []
    for cluster, span in zip(clusters, spans, strict=True):
        at_home = [word for word, home in zip(words, homes, strict=True) if home == span]
        owners.append([_owner(column, at_home or words) or next(iter(at_home), None) for column in cluster])
    return owners


def _owner(column: Box, words: Sequence[Word]) -> Word | None:
    """The word that covers most of the column. A box that spills over its neighbours loses to theirs."""

    def claim(word: Word) -> tuple[float, float]:
        covered = (min(word.x1, column.x1) - max(word.x0, column.x0)) / column.width
        return min(covered, 0.7), word.x0 - word.x1

    best = max(words, key=claim, default=None)
    return best if best and claim(best)[0] > 0.2 else None


def _read_again(strip: Strip, columns: Sequence[Box], wanted: Sequence[bool]) -> list[Character]:
    """PP-OCR's reading of the wanted columns, with the others cut out to save time."""
    if not any(wanted):
        return []
    height, width = strip.picture.shape
    inked, near = np.zeros(width, bool), np.zeros(width, bool)
    for column in (column for column, is_wanted in zip(columns, wanted, strict=True) if is_wanted):
        inked[max(int(column.x0) - 1, 0) : int(column.x1) + 1] = True
        near[max(int(column.x0) - height // 4, 0) : int(column.x1) + height // 4] = True
    kept = np.flatnonzero(near)
    characters = ppocr.read(np.where(inked, strip.picture, np.uint8(255))[:, kept])
    places = np.interp([character.centre for character in characters], np.arange(len(kept)), kept)
    line: list[Character] = []
    for character, x in zip(characters, places.tolist(), strict=True):
        if line and not near[int(line[-1].centre) : int(x)].all():
            line.append(Character(" ", x, x, 1.0))
        line.append(character._replace(x0=x + character.x0 - character.centre, x1=x + character.x1 - character.centre))
    return line


def _stretches(columns: list[Box], owners: list[Word | None], latin: list[list[Character]]) -> list[_Stretch]:
    def nearest(x: float) -> int:
        return min(range(len(columns)), key=lambda index: max(columns[index].x0 - x, x - columns[index].x1))

    latin_spans = [(nearest(word[0].centre), nearest(word[-1].centre), word) for word in latin]
    last_owned = {owner: index for index, owner in enumerate(owners) if owner}
    stretches: list[_Stretch] = []
    reach = -1
    for index, (column, owner) in enumerate(zip(columns, owners, strict=True)):
        if index > reach:
            stretches.append(_Stretch([]))
        stretch = stretches[-1]
        stretch.columns.append(column)
        if owner and owner not in stretch.native:
            stretch.native.append(owner)
            reach = max(reach, last_owned[owner])
        for _, last, word in (span for span in latin_spans if span[0] == index):
            stretch.latin.append(word)
            reach = max(reach, last)
    return stretches


def _choose(stretch: _Stretch, strip: Strip, script: str) -> list[list[Letter]]:
    height = len(strip.picture)
    latin = align([character for word in stretch.latin for character in word], stretch.columns, height)
    if _latin_wins(latin, stretch.native, script):
        words = regrouped(latin.letters, [len(word) for word in stretch.latin])
    else:
        words = _placed(
            [_with_numbers(word, latin.letters) for word in stretch.native], stretch.columns, height, script
        )
    return with_arabic_comma(words, stretch.columns[0], strip) if script == "Arabic" else words


def _latin_wins(latin: Alignment, native: Sequence[Word], script: str) -> bool:
    text, rival = text_of(letter.character for letter in latin.letters), "".join(word.text for word in native)
    alphabets = set(map(script_of, text)) - {""}
    if not text or alphabets - {"Latin"}:
        return False
    if native and not _is_native(rival, script) and not any(c.isdigit() and not c.isascii() for c in rival):
        return latin.quality > COMPLETE * 0.8 and not ("№" in rival and "№" not in text)
    if not native:
        return latin.quality > COMPLETE
    doubt = 1 - min(word.confidence for word in native)
    if script == "Vietnamese":
        return latin.quality > COMPLETE and (not alphabets or bool(NUMBER.search(text)))
    if script in LATIN_KIN and all(c in LATIN_TWINS for c in text if c.isalnum()) and any(map(str.isalnum, text)):
        # Twins alone prove nothing, unless they make a code.
        return latin.quality > COMPLETE and len(text) > 3 and bool(NUMBER.search(rival)) and doubt > 1 - SURE
    is_short = sum(map(str.isalnum, text)) < 2
    if is_short:
        return latin.quality > 0.95 and (doubt > 1 - SURE or text[0] in "€§$£")
    if doubt > 1 - FITS or NUMBER.search(text):
        return latin.quality > (COMPLETE if doubt > 1 - SURE else 0.97)
    return latin.quality > 0.97


def _with_numbers(word: Word, latin: Sequence[Letter]) -> Word:
    """A word such as "№743" with its number as PP-OCR read it."""
    inside = [letter.character for letter in latin if word.x0 <= letter.box.centre.x <= word.x1]
    own, better = list(NUMBER.finditer(word.text)), list(NUMBER.finditer(text_of(inside)))
    if len(own) != 1 or len(better) != 1 or len(word.text) != len(word.characters):
        return word
    digits = inside[better[0].start() : better[0].end()]
    if mean_confidence(digits) < 0.95:
        return word
    return word._replace(characters=(*word.characters[: own[0].start()], *digits, *word.characters[own[0].end() :]))


def _placed(words: Sequence[Word], columns: Sequence[Box], height: float, script: str) -> list[list[Letter]]:
    placed = []
    for word in words:
        ink = [column for column in columns if _owner(column, words) in (word, None if len(words) == 1 else word)]
        ink = ink or [Box.around(columns)._replace(x0=word.x0, x1=max(word.x1, word.x0 + 1))]
        box = Box.around(ink)
        if script in SPELLED_OUT:
            placed.append(_spelled_out(_spread(word, box), ink, height))
        else:
            placed.append([Letter(Character(word.text, box.x0, box.x1, _belief(word)), box, False)])
    return placed


def _spelled_out(characters: Sequence[Character], ink: Sequence[Box], height: float) -> list[Letter]:
    if len(characters) == len(ink):
        return [Letter(character, column, True) for character, column in zip(characters, ink, strict=True)]
    return [letter._replace(apart=False) for letter in align(characters, ink, height).letters]


def _spread(word: Word, box: Box) -> list[Character]:
    """Evenly over the word's ink, which is nearer the truth than Tesseract's own boxes."""
    step = box.width / len(word.characters)
    weakest = min(word.characters, key=lambda character: character.confidence)
    return [
        Character(
            each.text, box.x0 + index * step, box.x0 + (index + 1) * step, _belief(word) if each is weakest else 0.99
        )
        for index, each in enumerate(word.characters)
    ]


def _belief(word: Word) -> float:
    """Tesseract's word confidence as a chance of being right."""
    return float(np.interp(word.confidence, (0, 0.55, 1), (0.4, 0.85, 1)))
