"""Words that the recogniser was unsure of, or left ink of unread, are read once more: alone, and drawn out wider."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from clearcopy.language.characters import is_full_width
from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import text_of
from clearcopy.ocr.engines.choice import built_in_reading
from clearcopy.ocr.languages.catalogue import BUILT_IN
from clearcopy.ocr.read.alignment import Alignment, Letter, align, columns_of
from clearcopy.ocr.read.line import OcrLine

UNSURE = 0.8
STRETCH = 1.3
LONGEST_WORD = 10  # strip heights; a run of ideographs would cost as much as its line
HOPELESS = 0.8  # the quality of a line below which another look doesn't help


def after_second_look(line: OcrLine) -> OcrLine:
    if line.quality < HOPELESS:
        return line
    unread, height = list(line.unread), len(line.strip.picture)

    def looked_at(word: list[Letter]) -> list[Letter]:
        box = Box.around(letter.box for letter in word)
        skipped = [each for each in unread if each.height > line.em / 3 and each.overlap(box.grown(height / 8)).area]
        if not (skipped or any(map(_is_unsure, word))):
            return word
        if any(script_of(letter.text[0]) not in ("", *BUILT_IN) for letter in word):
            return word
        if box.width > LONGEST_WORD * height:
            runs = [(is_wide, list(run)) for is_wide, run in groupby(word, lambda letter: is_full_width(letter.text))]
            return [each for is_wide, run in runs for each in (run if is_wide or len(runs) == 1 else looked_at(run))]
        again = _read_again(line, Box.around([box, *skipped]))
        if not again or again.quality <= Alignment(word, skipped).quality:
            return word
        unread[:] = [each for each in unread if each not in skipped] + again.unread
        return _with_disagreement(again.letters, word, bool(skipped))

    words = list(map(looked_at, line.words))
    return replace(line, words=words, unread=sorted(unread))


def _is_unsure(letter: Letter) -> bool:
    has_rival = bool(letter.character.rivals) and letter.character.confidence < UNSURE
    return has_rival and letter.text.isalpha() and letter.text not in "IlOo"


def _read_again(line: OcrLine, box: Box) -> Alignment | None:
    height, start = len(line.strip.picture), max(int(box.x0) - 4, 0)
    read = built_in_reading(line.strip.picture[:, start : int(box.x1) + 4], STRETCH)
    if not read or " " in text_of(read):
        return None
    columns = [column for column in columns_of(line.strip) if box.x0 <= column.centre.x <= box.x1]
    return align([each.shifted(start) for each in read], columns, height)


def _with_disagreement(second: Sequence[Letter], first: Sequence[Letter], was_incomplete: bool) -> list[Letter]:
    """A character that only the second look saw is no surer than the first was of its place."""
    seen = {(letter.text, letter.box) for letter in first}
    return [
        letter
        if (letter.text, letter.box) in seen or was_incomplete
        else letter.reading(letter.text, min(letter.character.confidence, UNSURE))
        for letter in second
    ]
