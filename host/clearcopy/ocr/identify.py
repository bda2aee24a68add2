"""Which way up a page is and which language it needs, judged from a few of its lines."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

import numpy as np

from clearcopy.ocr import languages, tesseract
from clearcopy.ocr.character import Picture
from clearcopy.ocr.foreign import fit, words_on
from clearcopy.ocr.line import Line, read_built_in
from clearcopy.ocr.region import Region
from clearcopy.ocr.scripts import LANGUAGES, Language, languages_of, script_of
from clearcopy.ocr.strip import Strip, cut

SAMPLE_LINES = 3
GLANCE = 9  # line heights of each sample that PP-OCR looks at
SAMPLE_LENGTH = 16  # line heights of each that Tesseract looks at
# PP-OCR's quality is about 0.99 on a script that it knows, and at most 0.8 on another or upside down.
READABLE = 0.9
# Tesseract's fit is about 0.9 with the right language, 0.6 to 0.8 with a relative, and under 0.5 with another script.
CERTAIN, PLAUSIBLE, RELATED = 0.7, 0.55, 0.8
VIETNAMESE_LETTERS = frozenset("ươƯƠđĐồẠ")
# Tesseract's names for scripts, where they differ from ours.
_SCRIPT_NAMES = {"Korean": "Hangul"}


class Verdict(NamedTuple):
    turn: int = 0  # degrees to add to every line's angle: 0 or 180
    language: Language | None = None  # None where PP-OCR will do
    missing: str = ""  # a script whose data would read the lines, or read them better


def identify(picture: Picture, regions: Sequence[Region]) -> Verdict:
    sample = _spread_sample(regions)
    glances: dict[int, list[Line]] = {}
    for turn in (0, 180):
        glances[turn] = []
        for strip in _cut(picture, sample, turn, GLANCE):
            glances[turn].append(line := read_built_in(strip))
            if line.quality > 0.97 and sum(letter.text.isalpha() for letter in line.letters) > 6:
                return Verdict(turn)
    quality = {turn: mean(line.quality for line in lines) if lines else 0 for turn, lines in glances.items()}
    # An upright page is so much likelier that it wins a close contest.
    turn = 180 if quality[180] > quality[0] + 0.15 else 0
    if quality[turn] > READABLE or not glances[turn]:
        return Verdict(turn)
    strips = {turn: _cut(picture, sample, turn, SAMPLE_LENGTH) for turn in (0, 180)}
    return identify_foreign(strips, glances[turn]) or Verdict(turn)


def identify_foreign(strips: dict[int, list[Strip]], misread: Sequence[Line]) -> Verdict | None:
    """The verdict on lines that PP-OCR misread, given each way up. None if they are merely hard to read."""
    best, best_fit = Verdict(), 0.0
    for script in _likely_scripts(misread):
        for turn, turned in strips.items():
            language = _installed(script)[0]
            if (found := _fit(turned, language)) > best_fit:
                best, best_fit = Verdict(turn, language), found
            if best_fit > CERTAIN:
                return _among_relatives(best, strips[best.turn])
    quality = mean(line.quality for line in misread)
    if best_fit > max(PLAUSIBLE, quality):
        return _among_relatives(best, strips[best.turn])
    if _looks_vietnamese(misread):
        return Verdict(missing="Vietnamese")
    named = tesseract.guess_script(_stacked(strips[0]))
    script = _SCRIPT_NAMES.get(named, named)
    if _installed(script) and best.language and best_fit > quality:
        fits = {turn: _fit(turned, _installed(script)[0]) for turn, turned in strips.items()}
        turn = max(fits, key=fits.__getitem__)
        return _among_relatives(Verdict(turn, _installed(script)[0]), strips[turn])
    if languages_of(script) and not _installed(script):
        return Verdict(missing=script)
    return None


def looks_foreign(line: Line) -> bool:
    return line.strip.region.elongation > 4 and (line.quality < READABLE or _looks_vietnamese([line]))


def _spread_sample(regions: Sequence[Region]) -> list[Region]:
    """Long lines from all over the page."""
    longest = max(min(region.elongation, SAMPLE_LENGTH) for region in regions)
    long = [region for region in regions if region.elongation >= 0.7 * longest]
    count = min(SAMPLE_LINES, len(long))
    return [long[(2 * index + 1) * len(long) // (2 * count)] for index in range(count)]


def _cut(picture: Picture, regions: Sequence[Region], turn: int, longest: float) -> list[Strip]:
    shortened = (region._replace(length=min(region.length, longest * region.height)) for region in regions)
    return [strip for region in shortened if (strip := cut(picture, region.turned(turn)))]


def _installed(script: str) -> list[Language]:
    return [language for language in languages_of(script) if language.code in languages.installed_for(script)]


def _looks_vietnamese(lines: Sequence[Line]) -> bool:
    text = "".join(line.text for line in lines)
    return sum(map(VIETNAMESE_LETTERS.__contains__, text)) > len(text) / 60 and any(map("ươƯƠ".__contains__, text))


def _likely_scripts(misread: Sequence[Line]) -> list[str]:
    """The installed scripts, with those first that PP-OCR's misreading hints at."""
    text = "".join(line.text for line in misread)
    is_greek = sum(script_of(character) == "Greek" for character in text) > len(text) / 4
    is_vietnamese = any(map(VIETNAMESE_LETTERS.__contains__, text))
    scripts = [script for script in dict.fromkeys(each.script for each in LANGUAGES) if _installed(script)]
    # Vietnamese data reads any Latin text passably, so it needs a hint to be tried at all.
    scripts = [script for script in scripts if script != "Vietnamese" or is_vietnamese]
    return sorted(scripts, key=lambda script: not (is_greek and script == "Greek"))


def _fit(strips: Sequence[Strip], language: Language) -> float:
    lines = words_on(strips, language)
    return mean(fit(words, language.script) for words in lines) if lines else 0.0


def _among_relatives(verdict: Verdict, strips: Sequence[Strip]) -> Verdict:
    assert verdict.language
    script = verdict.language.script
    fits = {language: _fit(strips, language) for language in _installed(script)}
    best = max(fits, key=fits.__getitem__)
    could_be_better = fits[best] < CERTAIN and len(fits) < len(languages_of(script))
    return Verdict(verdict.turn, best, script if could_be_better else "")


def _stacked(strips: Sequence[Strip]) -> Picture:
    width = max(strip.picture.shape[1] for strip in strips)
    rows = [np.pad(s.picture, ((10, 10), (0, width - s.picture.shape[1])), constant_values=255) for s in strips]
    return np.vstack(rows)
