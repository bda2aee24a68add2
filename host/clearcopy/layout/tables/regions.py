"""Which phrases make up each table: the detector says roughly where, and rules and alignment say exactly."""

from collections.abc import Iterator

import numpy as np

from clearcopy.layout.tables.edges import with_exact_edges
from clearcopy.layout.tables.frames import Frame, find_frames
from clearcopy.layout.tables.likelihood import LIKELY, Likelihood
from clearcopy.layout.tables.missed_rows import grown, with_rows_outside
from clearcopy.layout.tables.phrases import Phrase, box_of
from clearcopy.layout.tables.quick_look import is_gridded
from clearcopy.layout.tables.rules import Rules, levels, stacked
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.layout.tables.totals import with_totals
from clearcopy.model.geometry import Box

# The detector's probability from which a lattice of rules is a table.
LIKELY_IF_RULED = 0.2
# A lattice with text in this share of its cells is a table whatever the detector says. A chart's grid is emptier.
WELL_FILLED = 0.6
# A lattice that holds this share of a patch's phrases is the table, and the rest is its caption and notes.
MOST = 0.7
# Frames that hold this share of a patch's phrases are so many tables.
NEARLY_ALL = 0.9


def find_regions(sheet: Sheet, likelihood: Likelihood) -> list[list[Phrase]]:
    ruled = _ruled_tables(sheet, likelihood)
    frames = [frame for frame in find_frames(sheet) if not _is_in_lattice(frame, ruled)]
    loose: list[list[Phrase]] = []
    for phrases, others in _seeds(sheet, likelihood, frames):
        inside = [table for table in ruled if 2 * len(set(phrases).intersection(table)) > len(table)]
        # A section's title interrupts the rules between columns, and so parts one table into several lattices.
        is_one_frame = len(inside) > 1 and any(set(frame.phrases) == set(phrases) for frame in frames)
        if phrases and (is_one_frame or not _is_all_ruled(phrases, ruled)):
            ruled = [table for table in ruled if table not in inside]
            found = set(grown(sheet, phrases + [phrase for table in inside for phrase in table], others))
            touching = [table for table in loose if not found.isdisjoint(table)]
            found.update(*touching)
            loose = [table for table in loose if table not in touching]
            loose.append([phrase for phrase in sheet.phrases if phrase in found])
    tables = [part for phrases in sorted(ruled, key=len) for part in with_exact_edges(sheet, phrases, framed=True)]
    tables += [
        part
        for phrases in sorted(loose, key=len, reverse=True)
        for part in with_exact_edges(sheet, phrases, framed=False)
    ]
    tables = sorted(_apart(tables), key=lambda phrases: box_of(phrases).y0)
    return list(_apart([with_totals(sheet, phrases) for phrases in tables]))


def _seeds(sheet: Sheet, likelihood: Likelihood, frames: list[Frame]) -> Iterator[tuple[list[Phrase], set[Phrase]]]:
    """The phrases of each likely table, and those of the frames that it must keep out of."""
    unseen, framed = list(frames), {phrase for frame in frames for phrase in frame.phrases}
    for patch in likelihood.patches():
        phrases = _phrases_in(sheet, patch.grown(sheet.em / 4))
        own = set(phrases)
        touched = [frame for frame in frames if _shares_much(own, frame)]
        unseen = [frame for frame in unseen if frame not in touched]
        if len(touched) > 1 and len(own & framed) > NEARLY_ALL * len(own):
            yield from ((frame.phrases, framed.difference(frame.phrases)) for frame in touched)
        else:
            whole = list(dict.fromkeys(phrases + [phrase for frame in touched for phrase in frame.phrases]))
            yield whole, framed.difference(whole)
    yield from ((frame.phrases, set(sheet.phrases).difference(frame.phrases)) for frame in unseen if frame.rules > 2)


def _shares_much(phrases: set[Phrase], frame: Frame) -> bool:
    return 4 * len(phrases.intersection(frame.phrases)) > min(len(phrases), len(frame.phrases))


def _is_in_lattice(frame: Frame, ruled: list[list[Phrase]]) -> bool:
    return any(set(table).issuperset(frame.phrases) for table in ruled)


def _phrases_in(sheet: Sheet, box: Box) -> list[Phrase]:
    return [phrase for phrase in sheet.phrases if box.holds(phrase.box.centre)]


def _ruled_tables(sheet: Sheet, likelihood: Likelihood) -> list[list[Phrase]]:
    found = (_ruled_table(sheet, lattice, likelihood) for lattice in stacked(sheet.lattices, sheet.em))
    if not (ruled := list(filter(None, found))):
        return []
    unruled = set(sheet.phrases).difference(*ruled)
    likely = [phrase for phrase in sheet.phrases if phrase in unruled and likelihood.of([phrase]) > LIKELY]
    return [with_rows_outside(sheet, phrases, likely) for phrases in ruled]


def _ruled_table(sheet: Sheet, lattice: Rules, likelihood: Likelihood) -> list[Phrase]:
    phrases = _phrases_in(sheet, lattice.box)
    if len(phrases) < 4 or not is_gridded(lattice, sheet.em):
        return []
    return phrases if likelihood.of(phrases) > LIKELY_IF_RULED or _is_well_filled(lattice, phrases, sheet.em) else []


def _is_well_filled(lattice: Rules, phrases: list[Phrase], em: float) -> bool:
    inner = lattice.within(box_of(phrases).grown(-em / 4))
    ys, xs = ([level[0].at for level in levels(rules, em)] for rules in inner)
    filled = {(np.searchsorted(ys, phrase.middle), np.searchsorted(xs, phrase.centre)) for phrase in phrases}
    return len(ys) > 1 and len(xs) > 0 and len(filled) >= WELL_FILLED * (len(ys) + 1) * (len(xs) + 1)


def _is_all_ruled(phrases: list[Phrase], ruled: list[list[Phrase]]) -> bool:
    """Not so where the rules leave out a column, such as that of the rows' labels."""
    outside = set(phrases).difference(*ruled)
    for table in ruled:
        box = box_of(table)
        beside = [phrase for phrase in outside if box.y0 < phrase.middle < box.y1]
        if not set(table).isdisjoint(phrases) and 2 * len(beside) > len({round(phrase.y) for phrase in table}):
            return False
    return len(outside) <= (1 - MOST) * len(phrases)


def _apart(tables: list[list[Phrase]]) -> Iterator[list[Phrase]]:
    """Of tables that overlap, the first stands."""
    taken: set[Phrase] = set()
    for phrases in tables:
        free = [phrase for phrase in phrases if phrase not in taken]
        if len(free) > MOST * len(phrases):
            taken.update(free)
            yield free
