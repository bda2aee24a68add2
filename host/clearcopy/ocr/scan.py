"""A picture of a page, or of a part of one, read into glyphs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines import tesseract
from clearcopy.ocr.find.black_boxes import find_black_boxes, without_boxes
from clearcopy.ocr.find.form_shapes import find_crossed_lines, find_small_frames, ink_on
from clearcopy.ocr.find.page import FoundLines, find_in_page
from clearcopy.ocr.find.rotated_box import RotatedBox, wrapped
from clearcopy.ocr.find.rules import without_rules
from clearcopy.ocr.find.strip import Strip, cut
from clearcopy.ocr.glyphs import PixelFrame, glyphs_of
from clearcopy.ocr.languages import installed
from clearcopy.ocr.languages.catalogue import UNKNOWN
from clearcopy.ocr.proofread.page import proofread
from clearcopy.ocr.proofread.specks import without_dirt
from clearcopy.ocr.read.asterisks import with_asterisks_restored
from clearcopy.ocr.read.false_text import (
    are_figments,
    is_icon,
    is_in_drawing,
    is_speck,
    is_text,
    read_stray,
    stands_free,
    without_echoes,
)
from clearcopy.ocr.read.identify import (
    READABLE,
    SAMPLE_LINES,
    UNREADABLE,
    Identification,
    identify,
    identify_foreign,
    looks_foreign,
    make_words,
    reads_as_it_lies,
)
from clearcopy.ocr.read.line import OcrLine, read_built_in
from clearcopy.ocr.read.other_scripts import fit, read_foreign
from clearcopy.ocr.read.second_look import after_second_look
from clearcopy.ocr.read.skimming import read_skimming
from clearcopy.ocr.read.vertical import with_columns_marked
from clearcopy.runtime.cores import on_all_cores

TOP_LEFT = Point(0, 0)
# Lines that add up to this length, in line heights, are enough to tell a script by.
ENOUGH_TO_JUDGE = 10
STRUCK_SCRIPTS = ("Latin", "Cyrillic", "Greek")


@dataclass(frozen=True, slots=True)
class ScanReading:
    glyphs: tuple[Glyph, ...] = ()
    script: str = ""  # of most letters
    warnings: tuple[str, ...] = ()
    rules: tuple[Box, ...] = ()
    black_boxes: tuple[Box, ...] = ()
    small_frames: tuple[Box, ...] = ()  # which may be check boxes
    crossed_lines: tuple[Box, ...] = ()  # which may be strikes


def read_scan(picture: Grey, dpi: float, origin: Point = TOP_LEFT, focus: Box | None = None) -> ScanReading:
    """`origin` is the picture's top left corner on the page. With `focus`, only the lines that touch it are read."""
    if not picture.size:
        return ScanReading()
    frame = PixelFrame(origin, dpi)
    black = find_black_boxes(picture, dpi)
    picture = without_boxes(picture, black)
    reading, ink = _read_lines(picture, frame, focus), ink_on(picture)
    # In other scripts a long stroke through the letters is part of them.
    crossed = find_crossed_lines(ink, dpi) if reading.script in STRUCK_SCRIPTS else []
    return replace(
        reading,
        crossed_lines=tuple(map(frame.box, crossed)),
        black_boxes=tuple(map(frame.box, black)),
        small_frames=tuple(map(frame.box, find_small_frames(ink, dpi))),
    )


def _read_lines(picture: Grey, frame: PixelFrame, focus: Box | None) -> ScanReading:
    found = _find_lines(picture, frame.dpi, focus and frame.pixels(focus))
    rules = tuple(map(frame.rule, found.rules + found.edges))
    picture = without_rules(picture, found.rules)

    def is_wanted(region: RotatedBox) -> bool:
        return focus is None or bool(frame.box(region.box).overlap(focus).area)

    if not any(map(is_wanted, found.lines)):
        return ScanReading(rules=rules)
    along = [region for region in found.lines if abs(wrapped(region.angle - found.angle, 180)) < 45]
    across = [region for region in found.lines if region not in along]
    verdict = Identification() if found.is_prose else identify(picture, along or across)
    # Beside Tesseract's time, fine strips cost nothing, and the small marks of other scripts stay sharper in them.
    strips = _strips(picture, list(filter(is_wanted, along)), verdict.turn, finely=bool(verdict.language))
    lines, missing = _read(picture, strips, verdict)
    lines += _read_either_way(picture, list(filter(is_wanted, across)), verdict)
    lines = [with_asterisks_restored(line) for line in lines if is_text(line)]
    strays = _strips(picture, list(filter(is_wanted, found.strays)), verdict.turn)
    strays = [each for each in strays if not (found.is_prose and is_speck(each)) and not is_in_drawing(picture, each)]
    lines += filter(None, map(read_stray, strays))
    lines = [] if are_figments(picture, lines) else without_echoes(lines)
    script = _main_script(lines)
    lines = [line for line in lines if not is_icon(line, script)]
    warnings = (installed.how_to_get(missing),) if missing else ()
    if not lines:
        return ScanReading(script=missing, warnings=warnings, rules=rules)
    lines = proofread(with_columns_marked(without_dirt(lines) if found.is_prose else lines), script)
    return ScanReading(glyphs_of(lines, frame), script, warnings, rules)


def _find_lines(picture: Grey, dpi: float, focus: Box | None) -> FoundLines:
    """The quick way measures lines by Latin letters, so any others are left to the detector after all."""
    found = find_in_page(picture, dpi, True, focus)
    if found.is_prose and not reads_as_it_lies(without_rules(picture, found.rules), found.lines):
        return find_in_page(picture, dpi, False, None)
    return found


def _strips(picture: Grey, regions: Sequence[RotatedBox], turn: int, finely: bool = False) -> list[Strip]:
    strips = on_all_cores(lambda region: cut(picture, region.turned(turn), finely), regions)
    return [strip for strip in strips if strip]


def _read(picture: Grey, strips: Sequence[Strip], verdict: Identification) -> tuple[list[OcrLine], str]:
    """The lines, and the name of a script that some of them need."""
    if verdict.language:
        return read_foreign(strips, verdict.language), verdict.missing
    lines = read_skimming(strips)
    misread = [line for line in lines if looks_foreign(line) and stands_free(picture, line.strip.region)]
    odd = sorted(misread, key=lambda line: -line.strip.region.elongation)[:SAMPLE_LINES]
    if verdict.missing and 2 * len(misread) < len(lines):  # the sample fell on the page's worst lines
        verdict = Identification()
    if not verdict.missing and sum(line.strip.region.elongation for line in odd) > ENOUGH_TO_JUDGE:
        verdict = identify_foreign({0: [line.strip for line in odd]}, odd)
        # Where every script could be tried, a few hopeless lines are a stamp or a scribble, and merely doubtful.
        if verdict.missing == UNKNOWN and tesseract.is_present():
            verdict = Identification()
    if verdict.language:
        return _with_foreign_lines(lines, verdict), verdict.missing
    if verdict.missing == "Vietnamese" or (verdict.missing and misread and not make_words(misread)):
        # What PP-OCR makes of another script is left out. Bad print of an unknown one may still be of use.
        least = UNREADABLE if verdict.missing == UNKNOWN else 0 if verdict.missing == "Vietnamese" else READABLE
        return [line for line in lines if line.quality > least], verdict.missing
    return [after_second_look(line) for line in lines], ""


def _with_foreign_lines(lines: Sequence[OcrLine], verdict: Identification) -> list[OcrLine]:
    assert verdict.language
    is_all_suspect = verdict.language.script == "Vietnamese"  # a lost accent doesn't lower the quality
    poor = [index for index, line in enumerate(lines) if is_all_suspect or line.quality < 0.97]
    again = dict(zip(poor, read_foreign([lines[index].strip for index in poor], verdict.language), strict=True))
    return [
        again[index]
        if index in again and (is_all_suspect or fit([line.strip], verdict.language) > min(line.quality, UNREADABLE))
        else line
        for index, line in enumerate(lines)
    ]


def _read_either_way(picture: Grey, regions: Sequence[RotatedBox], verdict: Identification) -> list[OcrLine]:
    """Lines square to the others, such as a table's turned headings, each of which may run up or down."""
    lines = []
    for region in regions:
        strips = _strips(picture, [region], 0) + _strips(picture, [region], 180)
        readings = read_foreign(strips, verdict.language) if verdict.language else list(map(read_built_in, strips))
        lines += sorted(readings, key=lambda line: line.quality)[-1:]
    return lines


def _main_script(lines: Sequence[OcrLine]) -> str:
    counts = Counter(script_of(character) for line in lines for character in line.text)
    del counts[""]
    if counts["Japanese"] > counts["Chinese"] / 10:
        counts["Japanese"] += counts.pop("Chinese", 0)
    return max(counts, key=counts.__getitem__, default="Latin")
