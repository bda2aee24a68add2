"""What speaks for a cell's spanning some columns or rows: alignment, rules, shading and its neighbours."""

from typing import NamedTuple

import numpy as np

from clearcopy.layout.tables.cells.axes import Axis
from clearcopy.layout.tables.cells.judges import ABSENT, Booleans, Clues, Floats, Ints, named
from clearcopy.layout.tables.cells.typeset import least_by


class Stretches(NamedTuple):
    """The first five have a value for each stretch of bands that a cell could take, and the rest for each cell."""

    cell: Ints
    start: Ints
    stop: Ints
    room_start: Ints
    room_stop: Ints
    own_start: Ints
    own_stop: Ints
    lane: Ints
    lane_stop: Ints


def span_measures(
    stretches: Stretches, along: Axis, other: Axis, owners: Ints, texts: list[str], about: Clues
) -> Clues:
    """`owners` has the cell at each band and lane, or -1."""
    cell, start, stop = stretches[:3]
    known = {name: np.broadcast_to(values, len(texts))[cell] for name, values in about.items()}
    own_start, own_stop = stretches.own_start[cell], stretches.own_stop[cell]
    # Headers are painted in all sorts of orders.
    is_known = (known["rows past header"] >= 0) & (known["painted after row"] != ABSENT)
    return {
        **known,
        **_alignment(stretches, along, known["em"]),
        **_rules(stretches, along, other),
        **_neighbours(stretches, along, owners, texts),
        **dict.fromkeys(("em", "painted after row", "painted before row"), ABSENT),
        "bands": stop - start,
        "own bands": own_stop - own_start,
        "grown before": own_start - start,
        "grown after": stop - own_stop,
        "grown": stop - start - own_stop + own_start,
        "room before": start - stretches.room_start,
        "room after": stretches.room_stop - stop,
        "room left": stretches.room_stop - stop + start - stretches.room_start,
        "start": start,
        "bands after": len(along) - stop,
        "all bands": len(along),
        "lane": stretches.lane[cell],
        "lanes": stretches.lane_stop[cell] - stretches.lane[cell],
        "lanes after": len(other) - stretches.lane_stop[cell],
        "start past header": start - known["header rows"],
        "stop past header": stop - known["header rows"],
        "painted past start": np.where(is_known, known["painted after row"] - start, ABSENT),
        "painted before stop": np.where(is_known, stop - known["painted before row"], ABSENT),
    }


def _alignment(stretches: Stretches, along: Axis, em: Floats) -> Clues:
    cell, start, stop = stretches[:3]
    low, high = along.cell_starts[cell], along.cell_ends[cell]
    before, after = (low - along.starts[start]) / em, (along.ends[stop - 1] - high) / em
    inset, outset = (low - along.borders[start]) / em, (along.borders[stop] - high) / em
    offsets = {
        "start": abs(before),
        "end": abs(after),
        "centre": abs(before - after) / 2,
        "frame's centre": abs(inset - outset) / 2,
    }
    offsets["any"] = np.min(list(offsets.values()), axis=0)
    is_own = (start == stretches.own_start[cell]) & (stop == stretches.own_stop[cell])
    count = len(stretches.lane)
    shade = (
        abs(along.shade_starts[cell] - along.borders[start]) + abs(along.shade_ends[cell] - along.borders[stop])
    ) / em
    return {
        **named("off", offsets),
        **named(
            "unspanned off", {name: least_by(cell[is_own], each[is_own], count)[cell] for name, each in offsets.items()}
        ),
        **named("worse off", {name: each - least_by(cell, each, count)[cell] for name, each in offsets.items()}),
        "off centre in bands": offsets["centre"] * (stop - start) / np.maximum(inset + outset + (high - low) / em, 0.1),
        "lean": (before - after) / 2,
        "least slack": np.minimum(before, after),
        "extent": (high - low) / em,
        "off shading": np.nan_to_num(shade, nan=ABSENT),
        "off its band's usual": _off_usual(stretches, along)[cell] / em,
    }


def _off_usual(stretches: Stretches, along: Axis) -> Floats:
    """How far each cell is from lining up with the others of its band."""
    edges = np.array([along.cell_starts, along.cell_ends, (along.cell_starts + along.cell_ends) / 2])
    is_single = stretches.own_stop - stretches.own_start == 1
    off = np.full(len(is_single), ABSENT)
    for band in np.unique(stretches.own_start[stretches.cell]):
        if (is_in := is_single & (stretches.own_start == band)).sum() > 1:
            own = edges[:, is_in]
            off[is_in] = abs(own - np.sort(own)[:, [own.shape[1] // 2]]).min(axis=0)
    return off


def _rules(stretches: Stretches, along: Axis, other: Axis) -> Clues:
    cell, start, stop = stretches[:3]
    lane, ruled = stretches.lane[cell], along.rules >= 0
    shares, inner = ruled.mean(axis=1), np.maximum(stop - start - 1, 1)
    found = {
        "rule at start": ruled[start, lane],
        "rule at stop": ruled[stop, lane],
        "ruled start": shares[start],
        "ruled stop": shares[stop],
        "rules inside": _sums(ruled)[stop, lane] - _sums(ruled)[start + 1, lane],
        "ruled inside": (_sums(shares)[stop] - _sums(shares)[start + 1]) / inner,
        "rules in lane": ruled[1:-1].sum(axis=0)[lane],
        "ruled bands": ruled[1:-1].any(axis=1).sum() / max(len(along) - 1, 1),
        "ruled lanes": (other.rules[1:-1] >= 0).any(axis=1).sum() / max(len(other) - 1, 1),
    }
    sides = np.pad(other.rules.T, ((1, 1), (0, 0)), constant_values=-2)
    for name, border in (("before", lane), ("after", stretches.lane_stop[cell])):
        first, last = sides[start + 1, border], sides[stop, border]
        found[f"one rule {name}"] = (first >= 0) * 1 + ((first >= 0) & (first == last))
        found[f"rule {name} overshoots"] = np.where(
            first >= 0, (sides[start, border] == first) * 1 + (sides[stop + 1, border] == last), ABSENT
        )
        found[f"ruled {name}"] = (other.rules >= 0).mean(axis=1)[border]
    return found


def _neighbours(stretches: Stretches, along: Axis, owners: Ints, texts: list[str]) -> Clues:
    cell, start, stop = stretches[:3]
    lane, size = stretches.lane[cell], stop - start
    around = np.pad(owners, 1, constant_values=-1)
    filled = _sums(around[1:-1] >= 0)
    joined = (around[:-1] == around[1:]) & (around[1:] >= 0)
    found: dict[str, Floats | Ints | Booleans] = {
        "cells in lane": np.bincount(stretches.lane, minlength=owners.shape[1])[lane],
        "lane's fullness": (owners >= 0).mean(axis=0)[lane],
        "bands' fullness": (_sums((owners >= 0).mean(axis=1))[stop] - _sums((owners >= 0).mean(axis=1))[start]) / size,
    }
    for name, beside in (("before", lane), ("after", stretches.lane_stop[cell] + 1)):
        found[f"filled {name}"] = (filled[stop, beside] - filled[start, beside]) / size
        found[f"cuts spans {name}"] = joined[start, beside] * 1 + joined[stop, beside]
        found[f"within a span {name}"] = (around[start + 1, beside] == around[stop, beside]) & (
            around[stop, beside] >= 0
        )
    # Groups of columns or rows often repeat their headings.
    spelled = np.r_[np.unique(texts, return_inverse=True)[1], -1][around]
    after = stretches.lane_stop[cell] + 1
    first, last = spelled[start + 1, after], spelled[stop, after]
    found["next group repeats"] = (first >= 0) & (spelled[stop + 1, after] == first)
    found["last group repeats"] = (last >= 0) & (spelled[start, after] == last)
    found["repeats within"] = (size > 1) & (first >= 0) & (first == last)
    centres = np.r_[(along.cell_starts + along.cell_ends) / 2, np.nan]
    length = np.maximum(along.borders[stop] - along.borders[start], 1)
    for name, band in (("previous", stretches.room_start), ("next", stretches.room_stop + 1)):
        distance = abs(centres[around[band, lane + 1]] - centres[cell])
        found[f"lengths to {name}"] = np.nan_to_num(distance / length, nan=ABSENT)
    return found


def _sums(values: Floats | Booleans) -> Floats:
    """Of the first 0, 1, 2 and so on."""
    return np.concatenate([np.zeros_like(values[:1], float), values.cumsum(axis=0)])
