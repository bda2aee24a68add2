"""Knows TeX's maths fonts when they are nameless bitmaps. Each glyph is still at its code, with its measures."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.runtime.model_files import load_model

FILE = Path(__file__).with_name("tex_fonts.npz")
FORMAT_VERSION = 1
CODES = 128
# Ems by which the measures may be off, on average and for all but a few glyphs. A dot at 300 dpi is 0.024.
USUAL_ERROR, LARGEST_ERROR, STRAYS = 0.02, 0.07, 0.1
# Points. A single glyph fits something at some size, so the size must be one that formulas are set in.
SIZES = (4.5, 21)
# The text fonts are there as rivals, since cmti looks much like cmmi. These few of them hold scripts and vectors.
TEXT_FONTS, BORROWED_FONTS = (
    ("CMR", "CMTI", "CMBX", "CMSL", "CMSS"),
    ("CMR5", "CMR6", "CMR7", "CMR8", "CMBX7", "CMBX10"),
)

# A glyph's advance, and the left, bottom, right and top of its ink.
GlyphMeasures = tuple[float, float, float, float, float]


class TexFont(NamedTuple):
    name: str
    em: float  # in the units of the measures
    glyph_names: tuple[str, ...]  # by code


def tex_font(glyphs: Mapping[int, GlyphMeasures], unit: float) -> TexFont | None:
    """`glyphs` are by code, and `unit` is the points that one of their units is."""
    if not glyphs or max(glyphs) >= CODES:
        return None
    if max(glyphs) == len(glyphs) and 0 not in glyphs:  # a subset was numbered anew, so its codes say nothing
        return None
    stored, seen = _stored(), np.array(list(glyphs.values()))
    known = stored["measures"][:, list(glyphs)] / 1000
    ems = (known * seen).sum(axis=(1, 2)) / np.maximum((known**2).sum(axis=(1, 2)), 1e-9)
    errors = np.abs(seen / np.maximum(ems, 1e-9)[:, None, None] - known)
    best = int(errors.mean(axis=(1, 2)).argmin())
    name = stored["fonts"][best].decode()
    fits = errors[best].mean() < USUAL_ERROR and (errors[best].max(axis=1) > LARGEST_ERROR).mean() <= STRAYS
    is_maths = not name.startswith(TEXT_FONTS) or (name in BORROWED_FONTS and not _has_prose(glyphs))
    if not (fits and is_maths and SIZES[0] < ems[best] * unit < SIZES[1]):
        return None
    return TexFont(name, float(ems[best]), tuple(each.decode() for each in stored["spellings"][stored["names"][best]]))


def _has_prose(glyphs: Mapping[int, GlyphMeasures]) -> bool:
    return sum(chr(code).islower() for code in glyphs) > 16


@cache
def _stored() -> dict[str, NDArray[Any]]:
    return load_model(FILE, FORMAT_VERSION)
