"""Tables that stand between horizontal rules of one length, as those of books and papers do."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from clearcopy.language.labels import CAPTION_NUMBER
from clearcopy.layout.tables.phrases import Phrase, PhraseLine, box_of, phrase_lines
from clearcopy.layout.tables.rules import Rule
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.geometry import Box

# Ems. The ends of one table's rules differ by less, and its text reaches no further beyond them.
SAME_END = 0.3
# Ems. A shorter rule is a fraction's or a sum's.
SHORTEST_RULE = 4
# Ems of white, from a rule to the text of a row, and between two lines.
WIDEST_MARGIN, WIDEST_BLANK = 2, 3.5
# Ems by which a title alone between two rules may have more white than the rows. One between two tables has yet more.
TITLE_MARGIN = 0.4
# Of the rules' length. A line this long, with a lone phrase under it, is prose.
PROSE_LINE = 0.75
# Ems, in a justified line.
WIDEST_SPACE = 1.3


class Frame(NamedTuple):
    box: Box
    phrases: list[Phrase]
    rules: int


def find_frames(sheet: Sheet) -> list[Frame]:
    """Of frames that overlap, only the largest."""
    stacks = [stack for stack in _of_one_length(sheet) if len(stack) > 1]
    phrases = sorted(sheet.phrases, key=lambda phrase: phrase.middle) if stacks else []
    frames: list[Frame] = []
    for frame in sorted(
        (each for stack in stacks for each in _frames(stack, stacks, phrases)), key=lambda each: -each.box.area
    ):
        if not any(frame.box.overlap(other.box).area for other in frames):
            frames.append(frame)
    return frames


def _of_one_length(sheet: Sheet) -> list[list[Rule]]:
    stacks: list[list[Rule]] = []
    slack = SAME_END * sheet.em
    for rule in (rule for rule in sheet.drawn_rules.across if rule.length > SHORTEST_RULE * sheet.em):
        alike = (each for each in stacks if max(abs(each[0].start - rule.start), abs(each[0].end - rule.end)) < slack)
        if stack := next(alike, None):
            stack.append(rule)
        else:
            stacks.append([rule])
    return stacks


def _frames(rules: list[Rule], stacks: list[list[Rule]], phrases: list[Phrase]) -> Iterator[Frame]:
    middles = [phrase.middle for phrase in phrases]
    bands = []
    for upper, lower in pairwise(rules):
        level = phrases[bisect_left(middles, upper.at) : bisect_left(middles, lower.at)]
        lines = phrase_lines(phrase for phrase in level if upper.shared(phrase.x0, phrase.x1))
        band = Box(upper.start, upper.at, upper.end, lower.at)
        bands.append((band, [] if lines and _holds_table(band.grown(-lines[0][0].size), stacks) else lines))
    usual = min((_margin(*band) for band in bands if any(len(line) > 1 for line in band[1])), default=0)
    for holds_rows, group in groupby(bands, key=lambda band: _could_be_rows(band[0], band[1], usual)):
        boxes, contents = zip(*group, strict=True)
        lines = [line for content in contents for line in content]
        if holds_rows and sum(len(line) > 1 for line in lines) > 1:
            yield Frame(Box.around(boxes), [phrase for line in lines for phrase in line], len(boxes) + 1)


def _holds_table(band: Box, stacks: list[list[Rule]]) -> bool:
    """As the lines under two headings may."""
    inner = (stack for stack in stacks if band.x0 < stack[0].start and stack[0].end < band.x1)
    return any(sum(band.y0 < rule.at < band.y1 for rule in stack) > 2 for stack in inner)


def _margin(band: Box, lines: list[PhraseLine]) -> float:
    """In ems."""
    return max(box_of(lines[0]).y0 - band.y0, band.y1 - box_of(lines[-1]).y1) / max(line[0].size for line in lines)


def _could_be_rows(band: Box, lines: list[PhraseLine], usual_margin: float) -> bool:
    if not lines or any(len(line) < 3 and CAPTION_NUMBER.match(line[0].text) for line in lines):
        return False
    boxes, em = [box_of(line) for line in lines], max(line[0].size for line in lines)
    text, margin = Box.around(boxes), _margin(band, lines)
    if text.x0 < band.x0 - em or text.x1 > band.x1 + em or margin > WIDEST_MARGIN:
        return False
    if all(len(line) == 1 for line in lines):
        return len(lines) == 1 and margin < usual_margin + TITLE_MARGIN
    is_prose = [_is_prose(line, band) for line in lines]
    has_blank = any(lower.y0 - upper.y1 > WIDEST_BLANK * em for upper, lower in pairwise(boxes))
    return not has_blank and not any(prose and len(line) == 1 for prose, line in zip(is_prose, lines[1:], strict=False))


def _is_prose(line: PhraseLine, band: Box) -> bool:
    """A justified line may have one gap that is as wide as a gutter."""
    is_long = sum(phrase.width for phrase in line) > PROSE_LINE * band.width
    return (
        is_long
        and all(right.x0 - left.x1 < WIDEST_SPACE * left.size for left, right in pairwise(line))
        and len(line) < 3
    )
