"""Whether a phrase goes on with the cell of the phrase above it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from clearcopy.layout.tables.cells.judges import ABSENT, Booleans, Clues, Floats, Ints, Judge, Question, named
from clearcopy.layout.tables.cells.lines import Lines
from clearcopy.layout.tables.cells.typeset import mean_by, most_by
from clearcopy.layout.tables.phrases import AMOUNT


@dataclass(frozen=True)
class Wraps:
    """Each phrase with the next one under it."""

    upper: Ints
    lower: Ints
    odds: Floats  # that they are in one cell


def judge_wraps(lines: Lines, judge: Judge) -> Wraps:
    upper, lower = _pairs(lines)
    if not len(upper):
        return Wraps(upper, lower, np.zeros(0))
    phrases = lines.texts.phrases
    cases = [(phrases[above], phrases[below]) for above, below in zip(upper, lower, strict=True)]
    measures = {**_spacing(lines, upper, lower), **_wording(lines, upper, lower), **_surroundings(lines, upper, lower)}
    is_amount = np.array([bool(AMOUNT.fullmatch(phrase.text)) for phrase in phrases])
    are_apart = (is_amount[upper] & is_amount[lower]) | _are_boxed_apart(lines, upper, lower)
    return Wraps(upper, lower, judge(Question.WRAP, cases, measures) * ~are_apart)


def _are_boxed_apart(lines: Lines, upper: Ints, lower: Ints) -> Booleans:
    """A rule runs between them, and rules stand on both their sides."""
    line, col, sides = lines.texts.line, np.maximum(lines.first[upper], lines.first[lower]), lines.ruled_sides()
    ruled = lines.ruled_above.cumsum(axis=0)
    apart: Booleans = (ruled[line[lower], col] > ruled[line[upper], col]) & (sides[upper] + sides[lower] == 4)
    return apart


def _pairs(lines: Lines) -> tuple[Ints, Ints]:
    latest, line = [-1] * len(lines.columns), lines.texts.line.tolist()
    pairs: list[tuple[int, int]] = []
    for at, (first, last) in enumerate(zip(lines.first.tolist(), lines.last.tolist(), strict=True)):
        pairs += [(above, at) for above in set(latest[first : last + 1]) if above >= 0 and line[above] < line[at]]
        latest[first : last + 1] = [at] * (last + 1 - first)
    upper, lower = np.array(pairs, int).reshape(-1, 2).T
    return upper, lower


def _spacing(lines: Lines, upper: Ints, lower: Ints) -> Clues:
    texts, typeset = lines.texts, lines.typeset
    size = np.maximum(texts.size[upper], texts.size[lower])
    drop = (texts.y[lower] - texts.y[upper]) / size
    are_values = lines.is_value[upper] & lines.is_value[lower]
    painted = texts.first_painted[lower] - texts.last_painted[upper]
    # The next word in the order of lines would be painted next in any case.
    is_telling = (painted == 1) & (lower != upper + 1)
    above, below = most_by(lower, drop, len(texts))[upper], most_by(upper, drop, len(texts))[lower]
    return {
        "drop": drop,
        "over least drop": drop - drop.min(),
        "over usual drop": drop - np.median(drop),
        "over least drop of values": drop - drop[are_values].min() if are_values.any() else ABSENT,
        "over drop above": np.where(above == ABSENT, ABSENT, drop - above),
        "over drop below": np.where(below == ABSENT, ABSENT, drop - below),
        "over widest drop": drop - np.quantile(drop, 0.9),
        "painted between": typeset.unless_scan(painted),
        "comes next": lower == upper + 1,
        "cells painted whole": typeset.unless_scan(int(is_telling.sum())),
        "share painted on": typeset.unless_scan(float((painted == 1).mean())),
        "values painted on": typeset.unless_scan(float((painted[are_values] == 1).mean()) if are_values.any() else -1),
        "painted on in line": typeset.unless_scan(
            mean_by(texts.line[lower], painted == 1, len(lines))[texts.line[lower]]
        ),
    }


def _wording(lines: Lines, upper: Ints, lower: Ints) -> Clues:
    texts, em = lines.texts, lines.em
    start, end = lines.col_starts[lines.first[upper]], lines.col_ends[lines.last[upper]]
    first_words = np.array([phrase.words[0][-1].x1 - phrase.x0 for phrase in texts.phrases])
    width = texts.x1[upper] - texts.x0[upper]
    indent, shortfall = (texts.x0[lower] - texts.x0[upper]) / em, (texts.x1[upper] - texts.x1[lower]) / em
    next_indent = most_by(upper, indent, len(texts))
    found = {
        **named("upper", texts.about(upper)),
        **named("lower", texts.about(lower)),
        "room for next word": (end - start - width - first_words[lower]) / em,
        "share of room": 1 - (width + first_words[lower]) / np.maximum(end - start, em),
        "room after": (end - texts.x1[upper] - first_words[lower]) / em,
        "measure": (end - start) / em,
        "upper fills": width / np.maximum(end - start, em / 2),
        "upper indent": (texts.x0[upper] - start) / em,
        "indent": indent,
        "next indent": next_indent[lower],
        "shortfall": shortfall,
        "off centre": abs(indent - shortfall) / 2,
        "other style": abs(texts.bold[upper] - texts.bold[lower]) + abs(texts.italic[upper] - texts.italic[lower]),
        "other size": texts.size[lower] / texts.size[upper],
    }
    spellings = list(zip(texts.line.tolist(), (phrase.text for phrase in texts.phrases), strict=True))
    counts = Counter(spellings)
    repeats = np.array([counts[spelling] for spelling in spellings])
    found |= {"upper repeats in line": repeats[upper], "lower repeats in line": repeats[lower]}
    for name in ("small", "number", "words", "bullet"):
        found[f"{name} in column"] = mean_by(lines.first, texts.traits[name], len(lines.columns))[lines.first[lower]]
    return found


def _surroundings(lines: Lines, upper: Ints, lower: Ints) -> Clues:
    texts, count, width = lines.texts, len(lines), len(lines.columns)
    above, below, col = texts.line[upper], texts.line[lower], np.maximum(lines.first[upper], lines.first[lower])
    ruled, shaded = lines.ruled_above.cumsum(axis=0), lines.shaded_above.cumsum(axis=0)
    is_across = lines.ruled_above[:count].mean(axis=1) > 0.5
    band = is_across.cumsum()
    in_col = np.zeros((band[-1] + 1, width), int)
    np.add.at(in_col, (band[texts.line], lines.first), 1)
    filled = np.where(in_col, in_col, count)
    are_values = lines.is_value[upper] & lines.is_value[lower] & (below == above + 1)
    by_line = {
        "fullness": texts.counts / width,
        "label": np.bincount(texts.line, lines.first == 0, count),
        "values": np.bincount(texts.line, lines.is_value, count) / width,
        "small": mean_by(texts.line, texts.traits["small"], count),
        "unfinished": mean_by(texts.line, texts.traits["unfinished"], count),
        "bold": mean_by(texts.line, texts.bold, count),
        "values under values": np.bincount(below, are_values, count),
    }
    is_lone = texts.counts == 1
    run = np.cumsum(~is_lone)
    sides = lines.ruled_sides()
    return {
        **lines.typeset.measures,
        "lone lines": is_lone.mean(),
        "lone lines in a run": np.bincount(run, is_lone)[run[below]],
        "other side rules": sides[upper] - sides[lower],
        **{f"upper line {name}": values[above] for name, values in by_line.items()},
        **{f"lower line {name}": values[below] for name, values in by_line.items()},
        **{f"next line {name}": np.r_[values, ABSENT][below + 1] for name, values in by_line.items()},
        "more phrases below": texts.counts[below] / texts.counts[above],
        "ruled sides": sides[upper],
        "columns": width,
        "column": col,
        "lines between": below - above,
        "line": above,
        "lines below": count - 1 - below,
        "values above": np.r_[0, by_line["values"].cumsum()][above],
        "narrower": (lines.last - lines.first)[upper] - (lines.last - lines.first)[lower],
        "spans": (lines.last - lines.first)[upper],
        "rules": ruled[below, col] - ruled[above, col],
        "rules beside": (ruled[below] > ruled[above]).mean(axis=1),
        "shading edges": shaded[below, col] - shaded[above, col],
        "shading edges in all": shaded[-1].max(),
        "band": band[above],
        "bands": band[-1] + 1,
        "lines in band": np.bincount(band)[band[below]],
        "fewest in band": filled.min(axis=1)[band[below]],
        "labels in band": in_col[band[below], 0],
        "bands of one row": (filled.min(axis=1) == 1).mean(),
        "ruled gutters": lines.columns.ruled_share,
    }
