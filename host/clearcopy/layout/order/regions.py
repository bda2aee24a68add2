"""Reading order from the layout: the page is cut into bands and columns until each part is read from top to bottom."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import attrgetter

from clearcopy.layout.lines.fragments import WIDEST_GAP, Fragment
from clearcopy.layout.order.gutters import Gap, Section, gaps_across, painted_before, section_of, usual_size
from clearcopy.model.reasons import Decided

# Ems of white between the small letters of two lines: across all columns, this much may end a section.
SECTION_GAP = 2.0
# Ems. This much does, even where the painted order can't confirm it.
WIDE_SECTION_GAP = 5.0
# Ems from one baseline to the next, at most, within a paragraph.
LINE_PITCH = 1.7
# Real pages nest a few levels; the limit keeps a pathological one from taking long.
DEEPEST_CUT = 12

Fragments = list[Fragment]


def regions_of(fragments: Fragments, right_to_left: bool, decided: list[Decided]) -> list[Fragments]:
    """Adds to `decided` each gap that was taken for a gutter, or was read across."""
    return _rejoined(_cut(fragments, right_to_left, DEEPEST_CUT, decided)) if fragments else []


def bands_of(fragments: Fragments) -> list[Fragments]:
    """From top to bottom, parted by white all the way across."""
    bands: list[Fragments] = []
    reached = float("-inf")
    for fragment in sorted(fragments, key=attrgetter("top")):
        if fragment.top > reached:
            bands.append([])
        bands[-1].append(fragment)
        reached = max(reached, fragment.bottom)
    return bands


def white_between(above: Fragments, below: Fragments) -> float:
    return min(fragment.top for fragment in below) - max(fragment.bottom for fragment in above)


def _cut(fragments: Fragments, right_to_left: bool, depth: int, decided: list[Decided]) -> list[Fragments]:
    if len(fragments) < 2 or not depth:
        return [fragments]
    size = usual_size(fragments)
    regions: list[Fragments] = []
    is_open = False  # whether the last region is plain rows, which more rows may join
    for stack in stacks_of(bands_of(fragments), size):
        for columns, gaps in _sections(stack, size):
            decided += gaps
            if len(columns) > 1:
                ordered = reversed(columns) if right_to_left else columns
                regions += [region for column in ordered for region in _cut(column, right_to_left, depth - 1, decided)]
            elif is_open:
                regions[-1] += columns[0]
            else:
                regions.append(list(columns[0]))
            is_open = len(columns) == 1
    return regions


def stacks_of(bands: list[Fragments], size: float, ignored: Sequence[Gap] = ()) -> list[list[Fragments]]:
    """Groups the bands that one strip of white runs through. The tallest strip goes first."""
    if len(bands) < 2:
        return [bands] if bands else []
    gaps = [gaps_across(band, size) for band in bands]
    whites = [_white(band, inner) for band, inner in zip(bands, gaps, strict=True)]
    reaches: list[tuple[int, int, Gap]] = []
    for at, inner in enumerate(gaps):
        known = [*ignored, *(strip for _, end, strip in reaches if end > at)] if inner else []
        for gap in inner:
            if not any(strip.start < gap.end and gap.start < strip.end for strip in known):
                reaches.append(_reach(whites, at, gap, size))
    weights = [0, *accumulate(sum(len(fragment.chars) for fragment in band) for band in bands)]
    owners: list[int | None] = [None] * len(bands)
    reaches.sort(key=lambda reach: weights[reach[0]] - weights[reach[1]])
    for number, (start, end, strip) in enumerate(reaches):
        free = [at for at in range(start, end) if owners[at] is None]
        for at in _trimmed(bands, free, strip):
            owners[at] = number
    _hand_down_titles(bands, owners, [start for start, _, _ in reaches], size)
    stacks: list[list[Fragments]] = []
    for at, band in enumerate(bands):
        if not at or owners[at] is None or owners[at] != owners[at - 1]:
            stacks.append([])
        stacks[-1].append(band)
    return stacks


def _hand_down_titles(bands: list[Fragments], owners: list[int | None], starts: list[int], size: float) -> None:
    """A gutter may run on between the titles of the blocks below it. They go with the nearer text."""
    for at in range(1, len(bands) - 1):
        own, below = owners[at], owners[at + 1]
        if own is not None and below is not None and own != below and starts[below] <= at:
            white = white_between(bands[at - 1], bands[at])
            if white > max(SECTION_GAP * size, 2 * white_between(bands[at], bands[at + 1])):
                owners[at] = below


def _white(band: Fragments, inner: list[Gap]) -> list[Gap]:
    x0, x1 = min(fragment.x0 for fragment in band), max(fragment.x1 for fragment in band)
    return [Gap(float("-inf"), x0), *inner, Gap(x1, float("inf"))]


def _overlap(gap: Gap, other: Gap) -> float:
    return min(gap.end, other.end) - max(gap.start, other.start)


def _reach(whites: list[list[Gap]], at: int, strip: Gap, size: float) -> tuple[int, int, Gap]:
    """How far up and down a gap stays open, and what is left of it."""
    ends = []
    for step in (1, -1):
        end = at
        while 0 <= end + step < len(whites):
            white = whites[end + step]
            first = max(bisect_left(white, strip) - 1, 0)
            widest = max(white[first : bisect_left(white, (strip.end,)) + 1], key=lambda gap: _overlap(gap, strip))
            if _overlap(widest, strip) <= WIDEST_GAP * size:
                break
            strip = Gap(max(strip.start, widest.start), min(strip.end, widest.end))
            end += step
        ends.append(end)
    return ends[1], ends[0] + 1, strip


def _trimmed(bands: list[Fragments], members: list[int], strip: Gap) -> list[int]:
    """Leaves out a heading or a short line that happens to stop before the gutter, but belongs to what spans it."""
    both = [
        at for at in members if min(f.x0 for f in bands[at]) < strip.start and max(f.x1 for f in bands[at]) > strip.end
    ]
    if not both:
        return []
    start, end = members[0], members[-1]
    if start > 0:
        start = max(range(start, both[0] + 1), key=lambda at: round(white_between(bands[at - 1], bands[at])))
    if end + 1 < len(bands):
        end = max(range(end, both[-1] - 1, -1), key=lambda at: round(white_between(bands[at], bands[at + 1])))
    return [at for at in members if start <= at <= end]


def _sections(stack: list[Fragments], size: float) -> list[Section]:
    fragments = [fragment for band in stack for fragment in band]
    whole = section_of(fragments, size)
    columns = whole.columns
    if len(stack) == 1:
        return [whole]
    if len(columns) == 1 and (inner := _columns_within(stack, gaps_across(fragments, size), size)):
        return inner
    whites = [white_between(above, below) / size for above, below in pairwise(stack)]
    in_sequence = _painted_in_sequence(stack)
    if len(columns) == 1:  # a table: each row that is painted as a whole may hold cells of several lines
        cuts = [at + 1 for at, white in enumerate(whites) if in_sequence[at] or white > WIDE_SECTION_GAP]
    else:
        cuts = [at + 1 for at, white in enumerate(whites) if in_sequence[at] and white > SECTION_GAP]
        cuts = [at for at in cuts if whites[at - 1] > WIDE_SECTION_GAP or _is_painted_by_column(stack[:at], size)]
    if not cuts:
        return [whole]
    parts = [[f for band in stack[start:end] for f in band] for start, end in pairwise([0, *cuts, len(stack)])]
    return [section_of(part, size) for part in parts]


def _columns_within(stack: list[Fragments], gaps: list[Gap], size: float) -> list[Section]:
    """The gap behind a list's bullets may run past a side bar, whose own gutter is shorter."""
    if len(gaps) != 1:
        return []
    parts = [[fragment for band in inner for fragment in band] for inner in stacks_of(stack, size, gaps)]
    sections = [section_of(part, size) for part in parts]
    return sections if any(len(columns) > 1 and min(map(len, columns)) > 2 for columns, _ in sections) else []


def _painted_in_sequence(stack: list[Fragments]) -> list[bool]:
    """For each gap between bands, whether all above it was painted before all below it."""
    latest = accumulate((max(fragment.painted for fragment in band) for band in stack[:-1]), max)
    earliest = list(accumulate((min(fragment.painted for fragment in band) for band in stack[:0:-1]), min))
    return [above < below for above, below in zip(latest, reversed(earliest), strict=True)]


def _is_painted_by_column(bands: list[Fragments], size: float) -> bool:
    """Where whole rows are painted across the columns, the painted order says nothing about sections."""
    return len(bands) == 1 or not all(_painted_in_sequence(bands[-3:])) or _is_one_sided(bands, size)


def _is_one_sided(bands: list[Fragments], size: float) -> bool:
    columns = section_of([fragment for band in bands for fragment in band], size).columns
    return all(painted_before(left, right) for left, right in pairwise(columns))


def _rejoined(regions: list[Fragments]) -> list[Fragments]:
    """Mends a column that was cut where it flows around a picture or a quotation."""
    joined: list[Fragments] = []
    awaited: dict[int, tuple[Fragments, Fragment]] = {}
    ranks = {painted: rank for rank, painted in enumerate(sorted(f.painted for region in regions for f in region))}
    for region in regions:
        first, last = min(region, key=attrgetter("painted")), max(region, key=attrgetter("painted"))
        host, end = awaited.get(ranks[first.painted], (None, first))
        if host and _runs_on(host, end, region, first):
            host += region
        else:
            host = region
            joined.append(region)
        awaited[ranks[last.painted] + 1] = (host, last)
    return joined


def _runs_on(above: Fragments, last: Fragment, below: Fragments, first: Fragment) -> bool:
    return (
        min(fragment.y for fragment in above) < last.top
        and white_between(above, below) > 0
        and first.y - last.y < LINE_PITCH * last.size
        and first.x0 < last.x1
        and min(fragment.x0 for fragment in above) < first.x1
        and first.size == last.size
    )
