"""Lets cells grow into the empty places beside them: every way to do so is scored, and the likeliest is taken."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from clearcopy.layout.tables.cells.axes import Axis
from clearcopy.layout.tables.cells.judges import Clues, Ints, Judge, Question
from clearcopy.layout.tables.cells.open_cells import OpenCell
from clearcopy.layout.tables.cells.span_measures import Stretches, span_measures

# Places in each direction. A longer span is tried only if it takes all the room on that side, or is even on both.
FEW_PLACES = 3


@dataclass(frozen=True)
class SpanCases:
    cells: list[OpenCell]
    stretches: Stretches

    def __len__(self) -> int:
        return len(self.stretches.cell)


def grow(cells: list[OpenCell], along: Axis, other: Axis, question: Question, about: Clues, judge: Judge) -> None:
    """`about` has measures for each cell."""
    is_across = question is Question.ACROSS
    own = [(cell.cols, cell.rows) if is_across else (cell.rows, cell.cols) for cell in cells]
    owners = np.full((len(along), len(other)), -1)
    for number, (bands, lanes) in enumerate(own):
        owners[bands.start : bands.stop, lanes.start : lanes.stop] = number
    if (owners >= 0).all():
        return
    extents = np.array([(bands.start, bands.stop, lanes.start, lanes.stop) for bands, lanes in own])
    stretches = Stretches(*_stretches(owners, extents).T, *extents.T)
    if not len(stretches.cell):
        return
    texts = [" ".join(phrase.text for phrase in cell.phrases) for cell in cells]
    odds = judge(question, SpanCases(cells, stretches), span_measures(stretches, along, other, owners, texts, about))
    shares = odds / (np.bincount(stretches.cell, odds)[stretches.cell] + 1e-12)
    settled: set[int] = set()
    for at in np.argsort(-shares, kind="stable").tolist():
        number, start, stop = int(stretches.cell[at]), int(stretches.start[at]), int(stretches.stop[at])
        if number in settled:
            continue
        places = owners[start:stop, own[number][1].start : own[number][1].stop]
        if ((places < 0) | (places == number)).all():
            places[:] = number
            settled.add(number)
            cell, bands = cells[number], range(start, stop)
            cell.rows, cell.cols = (cell.rows, bands) if is_across else (bands, cell.cols)


def _stretches(owners: Ints, extents: Ints) -> Ints:
    """Each cell that has room, with the start and stop of each stretch that it could take, and of all its room."""
    found = []
    lanes = (owners < 0).T.tolist()
    for number, (start, stop, first, end) in enumerate(extents.tolist()):
        free = lanes[first] if end == first + 1 else np.all(lanes[first:end], axis=0).tolist()
        before, after = len(list(takewhile(bool, free[:start][::-1]))), len(list(takewhile(bool, free[stop:])))
        found += [
            (number, start - back, stop + on, start - before, stop + after)
            for back in range(before + 1 if before or after else 0)
            for on in range(after + 1)
            if abs(back - on) < 2 or ((back <= FEW_PLACES or back == before) and (on <= FEW_PLACES or on == after))
        ]
    return np.array(found, int).reshape(-1, 5)
