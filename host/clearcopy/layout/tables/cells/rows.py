"""Which lines start a row, and which are the header."""

from typing import NamedTuple

import numpy as np

from clearcopy.layout.tables.cells.judges import (
    ABSENT,
    Booleans,
    Clues,
    Floats,
    Ints,
    Judge,
    Question,
    named,
    sureness,
)
from clearcopy.layout.tables.cells.lines import Lines
from clearcopy.layout.tables.cells.typeset import least_by, mean_by, most_by, shifted
from clearcopy.layout.tables.cells.wraps import Wraps

# What is measured of a line is also told to the judge for its neighbours.
OF_NEIGHBOURS = (
    "drop",
    "fullness",
    "label",
    "values",
    "bold",
    "ruled",
    "own ruled",
    "most wrap",
    "least wrap",
    "widest",
)
# The odds of one cell, below which two phrases are in different rows whatever the judge of rows says.
SURELY_APART = 0.03


class RowStarts(NamedTuple):
    of_line: Ints
    in_header: int
    sureness: float


def find_rows(lines: Lines, wraps: Wraps, judge: Judge) -> RowStarts:
    """A line that stands between two rows, such as a label that is centred beside both, goes with the upper one."""
    own = {**_contents(lines), **_drawn(lines), **_wraps(lines, wraps)}
    near = {f"{name} {by} down": shifted(own[name], by) for name in OF_NEIGHBOURS for by in (-2, -1, 1)}
    measures = {**own, **near, **_painting(lines), **_whole(lines, own)}
    phrases = [[entry.phrase for entry in line] for line in lines.columns.lines]
    starts = np.r_[0, judge(Question.ROW, phrases, measures)[1:]]
    of_line = _with_cells_apart(starts, lines, wraps).cumsum()
    return RowStarts(of_line, _header_rows(judge(Question.HEADER, phrases, measures), of_line), sureness(starts))


def _with_cells_apart(odds: Floats, lines: Lines, wraps: Wraps) -> Booleans:
    """Where one cell surely stands above another, the likeliest line between them starts a row."""
    starts = odds > 0.5
    is_apart = wraps.odds < SURELY_APART
    above, below = lines.texts.line[wraps.upper[is_apart]], lines.texts.line[wraps.lower[is_apart]]
    for last, first in sorted(set(zip(below.tolist(), (above + 1).tolist(), strict=True))):
        if not starts[first : last + 1].any():
            starts[first + odds[first : last + 1].argmax()] = True
    return starts


def _header_rows(odds: Floats, of_line: Ints) -> int:
    """The likeliest number of first rows, which leaves at least one for the body."""
    gains = np.bincount(of_line, np.log((odds + 1e-6) / (1 - odds + 1e-6)))
    return int(np.r_[0, gains[:-1].cumsum()].argmax())


def _contents(lines: Lines) -> dict[str, Floats]:
    texts, count, width = lines.texts, len(lines), len(lines.columns)
    line, reach = texts.line, lines.last + 1 - lines.first
    found = {
        name: mean_by(line, texts.traits[name], count)
        for name in ("small", "year", "letters", "opens bracket", "words", "decimal")
    }
    is_like_column = texts.traits["number"] == (mean_by(lines.first, texts.traits["number"], width) > 0.5)[lines.first]
    return found | {
        "drop": np.r_[ABSENT, np.diff(lines.line_heights) / lines.em],
        "fullness": texts.counts / width,
        "phrases": texts.counts.astype(float),
        "label": np.bincount(line, lines.first == 0, count),
        "first column": least_by(line, lines.first, count),
        "values": np.bincount(line, lines.is_value, count) / width,
        "bold": mean_by(line, texts.bold, count),
        "italic": mean_by(line, texts.italic, count),
        "size": mean_by(line, texts.size / lines.em, count),
        "widest": most_by(line, reach, count),
        "like its columns": mean_by(line, is_like_column, count),
        "different texts": np.array(
            [len({entry.phrase.text for entry in each}) / len(each) for each in lines.columns.lines]
        ),
    }


def _drawn(lines: Lines) -> dict[str, Floats]:
    count, line = len(lines), lines.texts.line
    ruled = lines.ruled_above[:count].mean(axis=1)
    band = (ruled > 0.5).cumsum()
    return {
        "ruled": ruled,
        "own ruled": mean_by(line, lines.ruled_above[line, lines.first], count),
        "shading edge": lines.shaded_above[:count].mean(axis=1),
        "shading edges above": lines.shaded_above[:count].any(axis=1).cumsum(),
        "band": band,
        "rules above": (ruled == 1).cumsum(),
        "lines in band": np.bincount(band)[band],
        "place in band": np.arange(count) - np.searchsorted(band, band),
    }


def _wraps(lines: Lines, wraps: Wraps) -> dict[str, Floats]:
    """What the pairs say that end in a line, that start in the line above it, and that pass it by."""
    count, odds = len(lines), wraps.odds
    above, below = lines.texts.line[wraps.upper], lines.texts.line[wraps.lower]
    is_tight, is_label = below == above + 1, lines.first[wraps.lower] == 0
    crossing = np.repeat(np.arange(len(odds)), below - above)
    crossed = np.arange(len(crossing)) - np.searchsorted(crossing, crossing) + above[crossing] + 1
    passes = crossed < below[crossing]
    drops = (lines.texts.y[wraps.lower] - lines.texts.y[wraps.upper]) / lines.em
    # A line's pairs may start in the row before the last, if this row has no text in their columns so far.
    is_parted = odds < 0.5
    is_reached = most_by(below[is_parted], above[is_parted], count)
    return {
        **_summary("wrap", below, odds, count),
        **_summary("tight wrap", below[is_tight], odds[is_tight], count),
        **_summary("wrap from above", above + 1, odds, count),
        **_summary("passing wrap", crossed[passes], odds[crossing][passes], count),
        "label wrap": mean_by(below[is_label], odds[is_label], count),
        "goes on": most_by(above, odds, count),
        "lines to last cell": np.arange(count) - is_reached,
        "drop to last cell": least_by(below[is_parted], drops[is_parted], count),
        "drop to next cell": least_by(above[is_parted], drops[is_parted], count),
        "passing drop": least_by(crossed[passes], drops[crossing][passes], count),
        "last cell before": shifted(np.arange(count) - is_reached, -1),
        "last cell after": shifted(np.arange(count) - is_reached, 1),
    }


def _summary(name: str, groups: Ints, odds: Floats, count: int) -> dict[str, Floats]:
    return {
        f"most {name}": most_by(groups, odds, count),
        f"least {name}": least_by(groups, odds, count),
        f"mean {name}": mean_by(groups, odds, count),
        f"count of {name}": np.bincount(groups, minlength=count).astype(float),
    }


def _painting(lines: Lines) -> Clues:
    """A row is painted after all the rows above it, and from its left."""
    texts, count, unless_scan = lines.texts, len(lines), lines.typeset.unless_scan
    first = np.minimum.reduceat(texts.first_painted, np.r_[0, texts.counts[:-1].cumsum()])
    last = most_by(texts.line, texts.last_painted, count)
    order = np.argsort(texts.first_painted, kind="stable")
    previous = np.r_[order[0], order[:-1]][np.argsort(order)]
    leads = texts.first_painted == first[texts.line]
    is_clean = np.minimum.accumulate(first[::-1])[::-1] > shifted(np.maximum.accumulate(last), -1)
    found = {
        "after all above": is_clean,
        "after line above": first - shifted(last, -1),
        "before line below": shifted(first, 1) - last,
        "columns from last": mean_by(texts.line[leads], (lines.first - lines.first[previous])[leads], count),
        "lines from last": mean_by(texts.line[leads], (texts.line - texts.line[previous])[leads], count),
        "share in order": is_clean.mean(),
    }
    return named("painted", {name: unless_scan(values) for name, values in found.items()})


def _whole(lines: Lines, own: dict[str, Floats]) -> Clues:
    count, drops = len(lines), own["drop"][1:] if len(lines) > 1 else own["drop"]
    parting = own["drop"][own["most tight wrap"].clip(0) + (own["count of tight wrap"] == 0) < 0.5]
    return {
        **lines.typeset.measures,
        "line": np.arange(count),
        "lines below": np.arange(count)[::-1],
        "columns": len(lines.columns),
        "bands": own["band"][-1] + 1,
        "ruled lines": own["ruled"].mean(),
        "ruled gutters": lines.columns.ruled_share,
        "over usual drop": own["drop"] - np.median(drops),
        "over drop between rows": own["drop"] - np.median(parting) if len(parting) else ABSENT,
        "values above": own["values"].cumsum() - own["values"],
        "labels above": own["label"].cumsum() - own["label"],
        "fullest above": shifted(np.maximum.accumulate(own["fullness"]), -1),
        "values in all": own["values"].mean(),
        "bold in all": own["bold"].mean(),
        "bold at top": own["bold"][0],
    }
