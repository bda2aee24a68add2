"""Sets a page's bitmaps again as glyphs of ordinary fonts, one for each face, with true sizes and places."""

import cmath
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph, Source
from clearcopy.pdf.drawing import EM_PIXELS, FontFacts, FontGlyph, Ink, Mark
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.bitmaps.bitmap import Bitmap, Face, Impression
from clearcopy.recover.bitmaps.faces import Faces
from clearcopy.recover.shapes.alphabet import family
from clearcopy.recover.shapes.features import shape_of
from clearcopy.recover.shapes.heights import RAISED, key_at_height
from clearcopy.recover.shapes.references import references
from clearcopy.recover.specimens import BATCH, Meaning, Specimen, Specimens

# Faces are numbered from here, far beyond the fonts of any file.
FIRST_FACE = 1_000_000
# Pixels, and the factor that makes hairlines dark again. They bring 300 dpi type a fifth nearer to its references.
BLUR, CONTRAST = 0.65, 1.25

# A glyph at one stated size.
Use = tuple[FontGlyph, float]


class _Setting(NamedTuple):
    specimen: Specimen
    size: float
    shift: complex  # from the origin that the PDF gives to the true one, along the line and down from it
    advance: float | None  # None where the font's own holds


class Typesetter:
    """A bitmap is one specimen wherever it is drawn, whatever font and code each page has for it."""

    def __init__(self, file: PdfFile, specimens: Specimens) -> None:
        self._file, self._specimens = file, specimens
        self._faces = Faces()
        self._numbers: dict[Face, int] = defaultdict(itertools.count(FIRST_FACE).__next__)
        self._by_look: dict[tuple[str, float, str], Bitmap] = {}
        self._by_use: dict[Use, tuple[Bitmap, complex]] = {}  # with the step from its origin to its ink's left foot
        self._made: dict[Bitmap, Specimen] = {}
        self._settings: dict[Use, _Setting] = {}

    def reset(self, marks: Sequence[Mark]) -> tuple[list[Mark], dict[Point, Point]]:
        """The marks, and for each that was moved the origin at which a viewer has it."""
        fonts = {font for font in {mark.font_glyph.font for mark in marks} if self._file.font(font).is_sizeless}
        if not fonts:
            return list(marks), {}
        inked = [mark for mark in marks if mark.font_glyph.font in fonts and self._file.ink(mark.font_glyph)]
        if new := {use: mark for mark in inked if (use := _use(mark)) not in self._settings}:
            self._learn(new, inked)
        reset, origins = [], {}
        for mark in marks:
            if setting := self._settings.get(_use(mark)):
                reset.append(_set(mark, setting))
                origins[reset[-1].glyph.origin] = mark.glyph.origin
            elif mark.font_glyph.font not in fonts:  # the blanks of the others only move the pen
                reset.append(mark)
        return reset, origins

    def _learn(self, new: dict[Use, Mark], inked: Sequence[Mark]) -> None:
        self._find_bitmaps(list(new))
        self._faces.settle([self._impression(mark) for mark in inked])
        fresh = {self._by_use[use][0]: mark for use, mark in new.items()}
        fresh = {bitmap: mark for bitmap, mark in fresh.items() if bitmap not in self._made}
        believed = _fonts_with_true_claims(list(fresh))
        by_font = defaultdict(list)
        for bitmap, mark in fresh.items():
            specimen = self._made[bitmap] = self._specimen(bitmap, mark, bitmap.font_glyph.font in believed)
            by_font[specimen.font_glyph.font].append(specimen)
        for font in by_font.values():
            self._specimens.measure(font)
        for bitmap in fresh:
            if bitmap.stated_depth is None:
                _give_bearings(self._made[bitmap])
        self._settings |= {use: self._setting(*self._by_use[use]) for use in new}

    def _find_bitmaps(self, uses: Sequence[Use]) -> None:
        inks = {use: ink for use in uses if (ink := self._file.ink(use[0]))}
        looks = {use: self._look(use, ink) for use, ink in inks.items()}
        unknown = list({look: use for use, look in looks.items() if look not in self._by_look}.values())
        for start in range(0, len(unknown), BATCH):
            batch = unknown[start : start + BATCH]
            for use, candidates in zip(
                batch, references().candidates([_smoothed(inks[u]) for u in batch]), strict=True
            ):
                height, width = (side * use[1] / EM_PIXELS for side in inks[use].pixels.shape)
                depth = None if self._file.font(use[0].font).is_loose else _foot(inks[use], use[1]).imag
                self._by_look[looks[use]] = Bitmap(use[0], width, height, candidates, depth)
        self._by_use |= {use: (self._by_look[looks[use]], _foot(ink, use[1])) for use, ink in inks.items()}

    def _look(self, use: Use, ink: Ink) -> tuple[str, float, str]:
        font_glyph, size = use
        return shape_of(ink), size, "" if self._file.font(font_glyph.font).is_loose else font_glyph.claim

    def _impression(self, mark: Mark) -> Impression:
        bitmap, foot = self._by_use[_use(mark)]
        place = complex(*mark.glyph.origin) * cmath.rect(1, -math.radians(mark.glyph.angle)) + foot
        return Impression(bitmap, place.real, place.imag)

    def _specimen(self, bitmap: Bitmap, mark: Mark, has_true_claim: bool) -> Specimen:
        assert bitmap.face
        size, is_loose = bitmap.face.size, bitmap.stated_depth is None
        drawn = self._file.zoomed_ink(bitmap.font_glyph, mark.glyph.style.size / size) or self._file.ink(
            bitmap.font_glyph
        )
        assert drawn
        ink = _smoothed(drawn)
        if is_loose:
            ink = Ink(ink.pixels, 0, len(ink.pixels) - round(bitmap.depth / size * EM_PIXELS))
        font, code = self._numbers[bitmap.face], len(self._made)
        self._specimens.name_font(font, FontFacts(f"Type 3 bitmaps, {size:.0f} pt", embedded=True, type3=True))
        claim = bitmap.font_glyph.claim if has_true_claim or not is_loose else ""
        font_glyph = FontGlyph(font, 0 if bitmap.face.is_mixed else code, code, claim)
        meaning, is_raised = Meaning(claim, Source.LAYER), -bitmap.depth > RAISED * size

        def find_key() -> str:
            key = self._file.glyph_key(bitmap.font_glyph)
            return key_at_height(key, is_raised) if is_loose else key

        specimen = Specimen(font_glyph, ink, mark.glyph.advance / size, meaning, shape_of(ink), find_key)
        specimen.is_small_capital = bool(bitmap.face.lower_case_of)
        return self._specimens.add(specimen)

    def _setting(self, bitmap: Bitmap, foot: complex) -> _Setting:
        specimen = self._made[bitmap]
        assert bitmap.face and specimen.ink
        size, line_size = bitmap.face.size, bitmap.face.lower_case_of or bitmap.face.size
        if bitmap.stated_depth is not None:
            return _Setting(specimen, line_size, 0, None)
        shift = foot - complex(specimen.ink.left / EM_PIXELS * size, bitmap.depth)
        return _Setting(specimen, line_size, shift, specimen.advance * size)


def _use(mark: Mark) -> Use:
    return mark.font_glyph, mark.glyph.style.size


def _smoothed(ink: Ink) -> Ink:
    """The steps of a coarse bitmap would be taken for edges of the letter."""
    blurred = np.asarray(Image.fromarray(np.pad(ink.pixels, 2)).filter(ImageFilter.GaussianBlur(BLUR)))[2:-2, 2:-2]
    return ink._replace(pixels=(blurred * CONTRAST).clip(0, 255).astype(np.uint8))


def _foot(ink: Ink, size: float) -> complex:
    return complex(ink.left, len(ink.pixels) - ink.top) * size / EM_PIXELS


def _fonts_with_true_claims(bitmaps: Sequence[Bitmap]) -> set[int]:
    """Ghostscript's codes only count the bitmaps. Text beyond Latin-1 was put there on purpose."""
    agreement: Counter[int] = Counter()
    for bitmap in bitmaps:
        claim = bitmap.font_glyph.claim
        agreement[bitmap.font_glyph.font] += 1 if claim > "\xff" or family(claim) == family(bitmap.guess) else -1
    return {font for font, lead in agreement.items() if lead > 0}


def _give_bearings(specimen: Specimen) -> None:
    """Those of the reference that is most like it."""
    assert specimen.ink and specimen.likeness
    left, right = specimen.likeness.bearings
    specimen.ink = specimen.ink._replace(left=round(left * EM_PIXELS))
    specimen.advance = max(left + specimen.ink.pixels.shape[1] / EM_PIXELS + right, 0.1)


def _set(mark: Mark, setting: _Setting) -> Mark:
    old, font_glyph = mark.glyph, setting.specimen.font_glyph
    shift = setting.shift * cmath.rect(1, math.radians(old.angle)) if old.angle else setting.shift
    origin = Point(old.origin.x + shift.real, old.origin.y + shift.imag)
    style = old.style._replace(size=setting.size, font=font_glyph.font)
    glyph = Glyph(font_glyph.claim, origin, setting.advance or old.advance, style, *old[4:])
    return Mark(font_glyph, glyph, mark.painted, mark.span)
