"""A quick look for anything that could be a table, so that prose never waits for the detector."""

from collections import Counter

from clearcopy.language.labels import BULLET
from clearcopy.layout.tables.frames import find_frames
from clearcopy.layout.tables.overleaf import rows_overleaf
from clearcopy.layout.tables.phrases import LIST_MARKER, Phrase, PhraseLine, box_of
from clearcopy.layout.tables.rules import Rules
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.geometry import Box

# Ems. A column of prose is wider, even in a newspaper. Nearly every table has a column that is narrower.
WIDEST_CELL = 11
# Ems between the baselines of two rows whose cells hold a few lines each.
TALLEST_ROW = 7
# Ems between the edges or centres of aligned cells.
ALIGNED = 0.6
# The ends of two paragraphs may stand like cells by chance. Three seldom do.
FEWEST_ROWS = 3

Stack = list[tuple[Phrase, Box]]  # cells above each other, each with the box of its line


def areas_like_tables(sheet: Sheet) -> list[Box]:
    """Where on the page rules form cells, or short stretches of text stand beside and above each other."""
    gridded = [lattice.box for lattice in sheet.lattices if is_gridded(lattice, sheet.em)]
    areas = [box for box in gridded if sum(box.holds(phrase.box.centre) for phrase in sheet.upright) > 3]
    areas += [frame.box for frame in find_frames(sheet) if frame.rules > 2]
    areas += [box_of(rows)] if (rows := rows_overleaf(sheet)) else []
    stacks = [stack for stack in _stacks(sheet) if len(stack) > 1]
    abreast = Counter(stack[0][1] for stack in stacks)
    areas += [
        Box.around(box for _, box in stack) for stack in stacks if max(len(stack), abreast[stack[0][1]]) >= FEWEST_ROWS
    ]
    return [sheet.on_page(area.grown(sheet.em / 2)) for area in dict.fromkeys(areas)]


def is_gridded(lattice: Rules, em: float) -> bool:
    """Whether it has two rows and two columns, with or without a frame."""
    return all(lattice.within(lattice.box.grown(-em / 2)))


def _stacks(sheet: Sheet) -> list[Stack]:
    stacks: list[Stack] = []
    growing: list[Stack] = []
    lines = sheet.upright_lines
    for above, line in zip([[], *lines], lines, strict=False):
        if not (cells := _cells(line, above)):
            continue
        box = box_of(line)
        growing = [stack for stack in growing if box.y1 - stack[-1][0].y < TALLEST_ROW * sheet.em]
        for cell in cells:
            if stack := next((stack for stack in growing if _aligned(stack[-1][0], cell)), None):
                stack.append((cell, box))
            else:
                stacks.append([(cell, box)])
                growing.append(stacks[-1])
    return stacks


def _cells(line: PhraseLine, above: PhraseLine) -> PhraseLine:
    if len(line) < 2:
        return []
    cells = [phrase for phrase in line if not BULLET.fullmatch(phrase.text) and not _is_marker(phrase, line)]
    return [
        cell
        for cell in cells
        if len(cells) > 1 and cell.width < WIDEST_CELL * cell.size and not _ends_paragraph(cell, above)
    ]


def _is_marker(phrase: Phrase, line: PhraseLine) -> bool:
    after = line[line.index(phrase) + 1 :]
    return (
        bool(after and LIST_MARKER.fullmatch(phrase.text))
        and not after[0].is_number
        and after[0].x0 - phrase.x1 < 3 * phrase.size
    )


def _ends_paragraph(phrase: Phrase, above: PhraseLine) -> bool:
    """A paragraph's short last line has a neighbour too, in the next column."""
    is_under_prose = any(
        other.width > WIDEST_CELL * other.size and abs(other.x0 - phrase.x0) < 2 * phrase.size for other in above
    )
    return not phrase.is_number and phrase.text[-1] in ".。:;" and (is_under_prose or phrase.text[0].islower())


def _aligned(upper: Phrase, lower: Phrase) -> bool:
    offsets = (upper.x0 - lower.x0, upper.x1 - lower.x1, upper.centre - lower.centre)
    return upper.y < lower.y - lower.size / 2 and min(map(abs, offsets)) < ALIGNED * lower.size
