"""Parts a region's lines where their size or the white between them changes."""

from itertools import compress, pairwise

from clearcopy.language.characters import is_ideographic
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.cues import (
    NARROWED_WIDTH,
    SAME_SIZE,
    SPARE_ROOM,
    ends_sentence,
    runs_on,
    same_size,
    spare_room,
)

# Ems beyond the usual distance between baselines that part two paragraphs.
PARAGRAPH_GAP = 0.22
# Ems between baselines. Double spacing stays below it, also in Chinese.
WIDEST_PITCH = 3.3
# Ems between baselines beyond which lines are taken to be apart, unless the region is spaced so throughout.
LOOSE_PITCH = 1.75
# Paragraph gaps by which a stacked fraction pushes two lines apart, in Word or a browser.
FORMULA_LEEWAY = 7


def evenly_spaced(lines: list[Line]) -> list[list[Line]]:
    """Lines of one size with no extra white between them."""
    end = sorted(line.end for line in lines)[-1 - len(lines) // 8]  # but for a few overfull lines
    pitches = [below.y - above.y for above, below in pairwise(lines)]
    usual = _usual_pitches(lines, end)
    are_cut_off = [_is_cut_off(above, below, end) for above, below in pairwise(lines)]
    cut_off_pitches = list(compress(pitches, are_cut_off))
    groups = [lines[:1]]
    for at, (above, below) in enumerate(pairwise(lines)):
        size = max(above.size, below.size)
        nearby = sorted(pitch for pitch in pitches[max(at - 1, 0) : at + 2] if pitch > 0.9 * size)
        is_cut_off = are_cut_off[at]
        expected = usual.get(round(above.size), LOOSE_PITCH * size)
        if len(nearby) > 1 and nearby[1] - nearby[0] < PARAGRAPH_GAP * size and (is_cut_off or runs_on(above, below)):
            expected = max(expected, nearby[0])  # a passage with a spacing of its own
        elif is_cut_off and sum(abs(pitch - pitches[at]) < PARAGRAPH_GAP * size for pitch in cut_off_pitches) > 1:
            expected = max(expected, pitches[at])  # double-spaced text around a single-spaced quotation
        elif nearby:
            expected = min(expected, max(nearby[0], expected - size / 2))
        # A tall formula pushes lines apart, and a scan's baselines and sizes are only estimates.
        leeway = 3 if is_cut_off or runs_on(above, below) else 1
        is_apart = pitches[at] - expected > leeway * PARAGRAPH_GAP * size
        if is_apart and leeway > 1 and any(char.formula for line in (above, below) for char in line.chars):
            leeway = FORMULA_LEEWAY
        is_near = pitches[at] - expected <= leeway * PARAGRAPH_GAP * size and pitches[at] < WIDEST_PITCH * size
        steps = 3 if is_cut_off or above.chars[-1].size == below.chars[0].size else 2 if leeway > 1 else 1
        if not is_near or size >= SAME_SIZE**steps * min(above.size, below.size):
            groups.append([])
        groups[-1].append(below)
    return groups


def _is_cut_off(line: Line, following: Line, end: float) -> bool:
    """Whether a long line reaches the margin in the middle of a sentence."""
    is_full = line.width > NARROWED_WIDTH * line.size and spare_room(line, following, end) < SPARE_ROOM
    return is_full and (runs_on(line, following) or (is_ideographic(line.text[-1]) and not ends_sentence(line)))


def _usual_pitches(lines: list[Line], end: float) -> dict[int, float]:
    """For each size, the distance between the baselines of lines that look wrapped."""
    found: dict[int, list[float]] = {}
    for above, below in pairwise(lines):
        pitch = below.y - above.y
        is_wrapped = runs_on(above, below) or (spare_room(above, below, end) < SPARE_ROOM and not ends_sentence(above))
        if same_size(above.size, below.size) and pitch > 0.9 * above.size and is_wrapped:
            found.setdefault(round(above.size), []).append(pitch)
    return {size: sorted(pitches)[(len(pitches) - 1) // 2] for size, pitches in found.items()}
