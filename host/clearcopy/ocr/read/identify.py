"""Which way up a page is and which language it needs, judged from a few of its lines."""

import re
from collections.abc import Mapping, Sequence
from statistics import mean, median
from typing import NamedTuple

import numpy as np

from clearcopy.language.scripts import script_of
from clearcopy.language.word_lists import LISTED_WORDS, uses_of
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines import tesseract
from clearcopy.ocr.engines.choice import skimmed
from clearcopy.ocr.find.rotated_box import RotatedBox
from clearcopy.ocr.find.strip import Strip, cut
from clearcopy.ocr.languages import installed
from clearcopy.ocr.languages.catalogue import LANGUAGES, UNKNOWN, Language, languages_of
from clearcopy.ocr.read.asterisks import is_pattern
from clearcopy.ocr.read.line import OcrLine, read_built_in
from clearcopy.ocr.read.other_scripts import fit
from clearcopy.ocr.read.trust import language_of_clean

SAMPLE_LINES = 3
GLANCE = 9  # line heights of each sample that PP-OCR looks at
SAMPLE_LENGTH = 16  # line heights of each that Tesseract looks at
FEWEST_SKIMMED = 12  # words
# PP-OCR's quality is about 0.99 on a script that it knows, and mostly under 0.7 on another or upside down.
PERFECT, READABLE, MISREAD, UNREADABLE = 0.97, 0.9, 0.85, 0.7
# Tesseract's fit is about 0.9 with the right language, and mostly under 0.5 with another script.
CERTAIN, PLAUSIBLE, POSSIBLE = 0.78, 0.58, 0.35
CREDULITY = {"Thai": 0.08, "Hangul": 0.04}  # these models are fairly sure of anything
FAVOUR_OF_ARABIC = 0.06  # the Urdu model fits Arabic about as well, but spells it with its own letters
VIETNAMESE_LETTERS = frozenset("ươƯƠồẠ")  # the few that PP-OCR knows
# Lines are in Latin letters if such a share of their strings, and so many, are used once in a million words or more.
WORDY, FEWEST_WORDS, COMMON = 0.3, 2, 1
_SCRIPT_NAMES = {"Korean": "Hangul"}  # Tesseract's, where they differ from ours


class Identification(NamedTuple):
    turn: int = 0  # degrees to add to every line's angle: 0 or 180
    language: Language | None = None  # None where PP-OCR will do
    missing: str = ""  # a script whose data would read the lines, or read them better


def identify(picture: Grey, regions: Sequence[RotatedBox]) -> Identification:
    sample = _spread_sample(regions)
    if _is_plain_prose(picture, sample):
        return Identification()
    # A row of asterisks or other ornaments reads badly in every script, and so tells nothing.
    sample = [region for region in sample if not any(map(is_pattern, _cut(picture, [region], 0, SAMPLE_LENGTH)))]
    glances: dict[int, list[OcrLine]] = {0: [], 180: []}
    for turn, lines in glances.items():
        for strip in _cut(picture, sample, turn, GLANCE):
            lines.append(line := read_built_in(strip))
            if _is_perfect(line):
                return Identification(turn)
    quality = {turn: median(line.quality for line in lines) if lines else 0 for turn, lines in glances.items()}
    # An upright page is so much likelier that it wins a close contest.
    turn = 180 if quality[180] > max(quality[0] + 0.15, UNREADABLE) else 0
    if quality[turn] > READABLE or not glances[turn]:
        return Identification(turn)
    strips = {each: _cut(picture, sample, each, SAMPLE_LENGTH) for each in (turn, 180 - turn)}
    return identify_foreign(strips, glances[turn])


def reads_as_it_lies(picture: Grey, regions: Sequence[RotatedBox]) -> bool:
    """Whether the lines are upright and in a script that is built in."""
    sample, qualities = _spread_sample(regions), []
    if _is_plain_prose(picture, sample):
        return True
    for strip in _cut(picture, sample, 0, GLANCE):
        if _is_perfect(line := read_built_in(strip)):
            return True
        qualities.append(line.quality)
    return median(qualities or [0]) > READABLE


def _is_plain_prose(picture: Grey, sample: Sequence[RotatedBox]) -> bool:
    skims = skimmed([strip.picture for strip in _cut(picture, sample, 0, 2 * SAMPLE_LENGTH)])
    return sum(map(len, skims)) >= FEWEST_SKIMMED and language_of_clean(skims) is not None


def _is_perfect(line: OcrLine) -> bool:
    return line.quality > PERFECT and sum(letter.text.isalpha() for letter in line.letters) > 6


def identify_foreign(strips: Mapping[int, Sequence[Strip]], misread: Sequence[OcrLine]) -> Identification:
    """The verdict on lines that PP-OCR misread, given one or both ways up, the likelier first."""
    hint, usual_turn = _hinted_script(misread), next(iter(strips))
    scripts = [hint, *(each.script for each in LANGUAGES if each.script != "Vietnamese")]  # which reads any Latin
    fits: dict[tuple[str, int], float] = {}
    for turn in strips:
        for script in filter(_installed, dict.fromkeys(scripts)):
            fits[script, turn] = fit(strips[turn], _installed(script)[0])
            if fits[script, turn] > CERTAIN + CREDULITY.get(script, 0):
                return _best_language(script, turn, strips[turn])[0]
    if hint and not _installed(hint):
        return Identification(usual_turn, missing=hint)
    named = tesseract.guess_script(_stacked(strips[usual_turn]))
    named = _SCRIPT_NAMES.get(named, named)
    quality = mean(line.quality for line in misread)
    for script, turn in sorted(fits, key=lambda key: (key[0] != named, -fits[key])):
        if fits[script, turn] > POSSIBLE and (script == named or script not in CREDULITY):
            verdict, found = _best_language(script, turn, strips[turn])
            if found > max(quality, POSSIBLE if script == named else PLAUSIBLE):
                return verdict
    if quality > UNREADABLE or sum(line.strip.region.elongation for line in misread) < 1.5 * GLANCE:
        return Identification(usual_turn)  # hard to read, or no text at all
    return Identification(usual_turn, missing=named if languages_of(named) and not _installed(named) else UNKNOWN)


def looks_foreign(line: OcrLine) -> bool:
    return (
        line.strip.region.elongation > 5
        and (line.quality < MISREAD or _hinted_script([line]) == "Vietnamese")
        and not is_pattern(line.strip)
    )


def make_words(lines: Sequence[OcrLine]) -> bool:
    """Handwriting and worn print read badly too, but what PP-OCR makes of another script has no words in it."""
    strings = [each.lower() for line in lines for each in re.findall(r"[^\W\d_]{4,}", line.text)]
    least = max(WORDY * len(strings), FEWEST_WORDS)
    return any(sum(uses_of(each, language) > COMMON for each in strings) >= least for language in LISTED_WORDS)


def _spread_sample(regions: Sequence[RotatedBox]) -> list[RotatedBox]:
    """Long lines from all over the page."""
    third_longest = sorted(region.elongation for region in regions)[-SAMPLE_LINES:][0]
    long = [region for region in regions if region.elongation >= 0.8 * min(third_longest, SAMPLE_LENGTH)]
    count = min(SAMPLE_LINES, len(long))
    return [long[(2 * index + 1) * len(long) // (2 * count)] for index in range(count)]


def _cut(picture: Grey, regions: Sequence[RotatedBox], turn: int, longest: float) -> list[Strip]:
    shortened = (region._replace(length=min(region.length, longest * region.height)) for region in regions)
    return [strip for region in shortened if (strip := cut(picture, region.turned(turn)))]


def _installed(script: str) -> list[Language]:
    return [language for language in languages_of(script) if language.code in installed.installed_for(script)]


def _hinted_script(misread: Sequence[OcrLine]) -> str:
    """PP-OCR knows some letters of Greek and Vietnamese."""
    text = "".join(line.text for line in misread)
    if sum(script_of(character) == "Greek" and character.islower() for character in text) > max(len(text) / 3, 8):
        return "Greek"
    marked = sum(map(VIETNAMESE_LETTERS.__contains__, text))
    lost_letters = "đ" in text and any(line.unread for line in misread)  # Croatian has đ too, but is read in full
    return "Vietnamese" if marked > len(text) / 100 or lost_letters else ""


def _best_language(script: str, turn: int, strips: Sequence[Strip]) -> tuple[Identification, float]:
    fits = {language: fit(strips, language) for language in _installed(script)}
    favour = FAVOUR_OF_ARABIC if script == "Arabic" else 0
    best = max(fits, key=lambda language: fits[language] + favour * (language.code == "ara"))
    could_be_better = fits[best] < PLAUSIBLE and len(fits) < len(languages_of(script))
    return Identification(turn, best, script if could_be_better else ""), fits[best]


def _stacked(strips: Sequence[Strip]) -> Grey:
    width = max(strip.picture.shape[1] for strip in strips)
    rows = [np.pad(s.picture, ((10, 10), (0, width - s.picture.shape[1])), constant_values=255) for s in strips]
    return np.vstack(rows)
