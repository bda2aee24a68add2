"""Lines in a script that only Tesseract reads.

It garbles the numbers, codes and Latin words among them, so those are read again by PP-OCR, and the better reading of
each word is kept.
"""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np

from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character, mean_confidence, text_of
from clearcopy.ocr.engines.choice import recogniser_for
from clearcopy.ocr.engines.recogniser import OcrWord
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.languages.catalogue import LATIN_KIN, SPELLED_OUT, Language, is_written_in
from clearcopy.ocr.read.alignment import Alignment, Letter, align, columns_of
from clearcopy.ocr.read.line import OcrLine, read_built_in, regrouped
from clearcopy.ocr.read.pairing import SURE, WordPairing, owner_of, pairings_of
from clearcopy.ocr.read.second_look import after_second_look
from clearcopy.ocr.read.tesseract_fixes import respelled, with_arabic_comma

UNSURE = 0.6  # Tesseract's confidence below which a word or a line may be in another script
# PP-OCR's quality on a word: enough against junk, against an unsure word, and against a sure one.
PASSABLE, COMPLETE, PERFECT = 0.64, 0.8, 0.97
LATIN_TWINS = frozenset("ABCEHIKMNOPRTWXYZabceikmnoprtuvxy036")  # what PP-OCR makes of Cyrillic and Greek letters
NUMBER = re.compile(r"[0-9]+(?:[.,:/–-][0-9]+)*")
# Tesseract's confidence in a word, and the chance that the word is right.
CALIBRATION = (0, 0.75, 1), (0.4, 0.85, 1)
AGREED = 0.99  # the chance of a character that both read alike


def read_foreign(strips: Sequence[Strip], language: Language) -> list[OcrLine]:
    script, lines = language.script, _words(strips, language)
    # Tesseract now and then misjudges a line's baseline, and then seldom does so again at another size.
    poor = [index for index, words in enumerate(lines) if _is_garbled(words, script)]
    for index, again in zip(poor, _words([strips[index] for index in poor], language, zoom=1.5), strict=True):
        lines[index] = max(lines[index], again, key=partial(_fit, strips[index], script=script))
    return [_line(strip, words, script) for strip, words in zip(strips, lines, strict=True)]


def fit(strips: Sequence[Strip], language: Language) -> float:
    """How well a language explains some lines, from 0 to 1."""
    fits = [_fit(strip, words, language.script) for strip, words in zip(strips, _words(strips, language), strict=True)]
    return float(np.average(fits, weights=[strip.region.elongation for strip in strips])) if fits else 0.0


def _words(strips: Sequence[Strip], language: Language, zoom: float = 1) -> list[list[OcrWord]]:
    lines = recogniser_for(language.code).read([strip.picture for strip in strips], zoom)
    return [respelled(words, language) for words in lines]


def _is_garbled(words: Sequence[OcrWord], script: str) -> bool:
    """Where letters join, one unsure word is sign enough."""
    lettered = [word for word in words if word.is_all_letters and is_written_in(word.text, script)]
    return sum(word.confidence < SURE for word in lettered) > (len(lettered) / 4 if script in SPELLED_OUT else 0)


def _fit(strip: Strip, words: Sequence[OcrWord], script: str) -> float:
    """Tesseract's confidence over all the ink, counting only words in the script. Numbers say little either way."""
    explained = ink = 0.0
    for column in columns_of(strip):
        word = owner_of(column, words)
        is_native = word is not None and is_written_in(word.text, script)
        is_number = word is not None and not is_native and word.confidence > UNSURE and bool(NUMBER.search(word.text))
        ink += column.width * (0.1 if is_number else 1)
        explained += column.width * word.confidence if word and is_native else 0
    return explained / ink


def _line(strip: Strip, words: Sequence[OcrWord], script: str) -> OcrLine:
    has_sure_word = any(w.confidence > SURE and w.is_all_letters and is_written_in(w.text, script) for w in words)
    if (
        not has_sure_word
        and (other := read_built_in(strip)).quality > PERFECT
        and not _is_all_twins(other.text, script)
    ):
        return other
    chosen: list[list[Letter]] = []
    unread: list[Box] = []
    for pairing in pairings_of(strip, words, script):
        found, left = _choose(pairing, len(strip.picture), script)
        if script == "Arabic":
            found = with_arabic_comma(found, pairing.columns[0], strip)
        chosen += filter(None, found)
        unread += [box for box in left if not any(letter.box == box for word in found for letter in word)]
    quality = Alignment([letter for word in chosen for letter in word], unread).quality
    return after_second_look(OcrLine(strip, chosen, quality, unread))


def _choose(pairing: WordPairing, height: float, script: str) -> tuple[list[list[Letter]], list[Box]]:
    """The words, and the ink that they leave unread."""
    latin = align([character for word in pairing.latin for character in word], pairing.columns, height)
    if not _latin_wins(latin, pairing.native, script):
        words = [_with_number(word, latin.letters) for word in pairing.native]
        placed = _placed(words, pairing.columns, height, script)
        return sorted(placed, key=lambda word: word[0].box.x0), [] if words else pairing.columns
    letters = latin.letters
    if "".join(word.text for word in pairing.native) == "".join(letter.text for letter in letters):
        letters = [letter.reading(letter.text, max(letter.character.confidence, AGREED)) for letter in letters]
    return regrouped(letters, [len(word) for word in pairing.latin]), latin.unread


def _latin_wins(latin: Alignment, native: Sequence[OcrWord], script: str) -> bool:
    text, rival = "".join(letter.text for letter in latin.letters), "".join(word.text for word in native)
    alphabets = set(map(script_of, text)) - {""}
    if not text or alphabets - {"Latin"}:
        return False
    if not native:
        return latin.quality > COMPLETE
    if not is_written_in(rival, script) and not any(c.isdigit() and not c.isascii() for c in rival):
        return latin.quality > PASSABLE and "№" not in rival
    confidence, has_number = min(word.confidence for word in native), bool(NUMBER.search(text))
    if script == "Vietnamese":
        return latin.quality > COMPLETE and (has_number or not alphabets)
    if _is_all_twins(text, script):  # which prove nothing, unless they make a code
        return latin.quality > COMPLETE and len(text) > 3 and bool(NUMBER.search(rival)) and confidence < SURE
    if sum(map(str.isalnum, text)) < 2:
        return latin.quality > 0.95 and (confidence < SURE or text[0] in "€§$£")
    return latin.quality > (COMPLETE if confidence < (SURE if has_number else UNSURE) else PERFECT)


def _is_all_twins(text: str, script: str) -> bool:
    signs = set(filter(str.isalnum, text))
    return script in LATIN_KIN and bool(signs) and (signs <= LATIN_TWINS or script == "Vietnamese")


def _with_number(word: OcrWord, latin: Sequence[Letter]) -> OcrWord:
    """A word such as "№743" with its number as PP-OCR read it."""
    inside = [letter.character for letter in latin if word.x0 <= letter.box.centre.x <= word.x1]
    own, better = list(NUMBER.finditer(word.text)), list(NUMBER.finditer(text_of(inside)))
    if len(own) != 1 or len(better) != 1 or len(word.text) != len(word.characters):
        return word
    digits = inside[better[0].start() : better[0].end()]
    if mean_confidence(digits) < 0.95:
        return word
    return word._replace(characters=(*word.characters[: own[0].start()], *digits, *word.characters[own[0].end() :]))


def _placed(words: Sequence[OcrWord], columns: Sequence[Box], height: float, script: str) -> list[list[Letter]]:
    placed = []
    for word in words:
        ink = [column for column in columns if len(words) == 1 or owner_of(column, words) == word]
        ink = ink or [Box.around(columns)._replace(x0=word.x0, x1=max(word.x1, word.x0 + 1))]
        box, chance = Box.around(ink), float(np.interp(word.confidence, *CALIBRATION))
        if script in SPELLED_OUT:
            placed.append(_spelled_out(word, chance, ink, height))
        else:
            placed.append([Letter(Character(word.text, box.x0, box.x1, chance), box, False)])
    return placed


def _spelled_out(word: OcrWord, chance: float, ink: Sequence[Box], height: float) -> list[Letter]:
    """The word's doubt goes to its weakest letter. Even steps are nearer the truth than Tesseract's boxes."""
    inked = np.concatenate([np.arange(column.x0, column.x1 + 0.15 * height) for column in ink])
    edges = np.quantile(inked, np.linspace(0, 1, len(word.characters) + 1)).tolist()
    weakest = min(word.characters, key=lambda character: character.confidence)
    characters = [
        Character(each.text, x0, x1, chance if each is weakest else AGREED)
        for each, x0, x1 in zip(word.characters, edges, edges[1:], strict=False)
    ]
    if len(characters) == len(ink):
        return [Letter(character, column, True) for character, column in zip(characters, ink, strict=True)]
    return [letter._replace(apart=False) for letter in align(characters, ink, height).letters]
