"""All that is known about each glyph of a document's fonts. Evidence from every page is pooled here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from clearcopy.model.glyphs import Glyph, Source
from clearcopy.pdf.drawing import FontFacts, FontGlyph, Ink, Mark
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.shapes.alphabet import ALPHABET
from clearcopy.recover.shapes.features import shape_of
from clearcopy.recover.shapes.references import Fellows, Likeness, references

# Glyphs compared in one product, which takes a quarter of a megabyte for each.
BATCH = 24
UNKNOWN = "\ufffd"


class Meaning(NamedTuple):
    text: str
    source: Source
    confidence: float = 1.0


@dataclass(eq=False)
class Specimen:
    font_glyph: FontGlyph
    ink: Ink | None
    advance: float  # ems
    meaning: Meaning
    shape: str  # names its raster; empty for a blank
    find_key: Callable[[], str]  # slow, and few glyphs ever need it
    number: int = -1  # among the document's specimens
    likeness: Likeness | None = None
    count: int = 0
    needs_ocr: bool = False  # its places must be read from the page's picture
    is_open: bool = False  # deciphering decides its meaning
    is_small_capital: bool = False  # deciphered as a capital, and stands for its lower case
    claim_weight: float = 0.0  # nats in favour of its claim, while it is open
    # None stands for the word's edge.
    before: set["Specimen | None"] = field(default_factory=set)
    after: set["Specimen | None"] = field(default_factory=set)
    fellows: set["Specimen"] = field(default_factory=set)  # the other glyphs of its first words
    votes: Counter[str] = field(default_factory=Counter)
    polls: int = 0  # how often OCR was asked
    surest_vote: float = 0.0
    spellings: dict[str, float] = field(default_factory=dict)  # how many of its words each reading makes listed ones
    words_looked_up: int = 0

    @property
    def text(self) -> str:
        lowered = self.is_small_capital and self.meaning.source is Source.DECIPHERED
        return self.meaning.text.lower() if lowered else self.meaning.text

    def glyph_at(self, mark: Mark) -> Glyph:
        _, source, confidence = self.meaning
        _, origin, advance, style, angle, _, _, _, tag, mirrored, comment, _, _, slot, _ = mark.glyph
        text, shape, number = self.text, self.shape, self.number
        return Glyph(
            text, origin, advance, style, angle, source, confidence, shape, tag, mirrored, comment, number, False, slot
        )

    @cached_property
    def outline_key(self) -> str:
        """What its correction is stored under. The raster stands in where the glyph has no outline that can be read."""
        return self.find_key() or self.shape

    @property
    def is_square(self) -> bool:
        """As ideographs, kana and their punctuation are."""
        return 0.9 < self.advance < 1.1

    @cached_property
    def nearest(self) -> str:
        assert self.likeness
        return ALPHABET[self.likeness.placed.argmin()]

    @property
    def distance(self) -> float:
        """To the nearest reference shape."""
        return self.likeness.distance if self.likeness else float("inf")

    @property
    def misplacement(self) -> float:
        """To the nearest reference shape of its size and height above the baseline."""
        return float(self.likeness.placed.min()) if self.likeness else float("inf")


class PlacedSpecimen(NamedTuple):
    specimen: Specimen
    x: float  # ems from the word's start


SpecimenWord = Sequence[PlacedSpecimen]


class Specimens:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._fellows: dict[int, Fellows] = defaultdict(Fellows)
        self._made_fonts: dict[int, FontFacts] = {}
        self._numbered: list[Specimen] = []
        self.by_font_glyph: dict[FontGlyph, Specimen] = {}
        self.by_font: dict[int, list[Specimen]] = defaultdict(list)

    def name_font(self, font: int, facts: FontFacts) -> None:
        """For a font that the file doesn't have as such."""
        self._made_fonts[font] = facts
        self._fellows.setdefault(font, Fellows(is_sized=True))

    def is_made(self, font: int) -> bool:
        return font in self._made_fonts

    def facts(self, font: int) -> FontFacts:
        return self._made_fonts.get(font) or self._file.font(font)

    def own_text(self, specimen: Specimen) -> str:
        return "" if self.is_made(specimen.font_glyph.font) else self._file.own_text(specimen.font_glyph)

    def glyph_name(self, specimen: Specimen) -> str:
        return "" if self.is_made(specimen.font_glyph.font) else self._file.glyph_name(specimen.font_glyph)

    def of(self, glyph: Glyph) -> Specimen:
        """For a glyph that has a shape."""
        return self._numbered[glyph.specimen]

    def with_shape(self, shape: str) -> Specimen | None:
        """By its raster's name or its outline's key. The least sure come first, so that few outlines are read."""
        inked = sorted((each for each in self._numbered if each.shape), key=lambda each: each.meaning.confidence)
        return next((each for each in inked if shape in (each.shape, each.outline_key)), None)

    def collect(self, marks: Iterable[Mark]) -> list[Specimen]:
        """Each mark's specimen."""
        found = []
        for mark in marks:
            specimen = self.by_font_glyph.get(mark.font_glyph) or self.add(self._specimen(mark))
            specimen.count += 1
            found.append(specimen)
        return found

    def measure(self, specimens: Iterable[Specimen]) -> None:
        """Compares specimens of one font with the reference shapes."""
        waiting = [(specimen, specimen.ink) for specimen in specimens if specimen.ink and not specimen.likeness]
        for start in range(0, len(waiting), BATCH):
            batch, inks = zip(*waiting[start : start + BATCH], strict=True)
            for specimen, likeness in zip(
                batch, references().compare(inks, self._fellows[batch[0].font_glyph.font]), strict=True
            ):
                specimen.likeness = likeness

    def add(self, specimen: Specimen) -> Specimen:
        specimen.number = len(self._numbered)
        self._numbered.append(specimen)
        self.by_font_glyph[specimen.font_glyph] = specimen
        self.by_font[specimen.font_glyph.font].append(specimen)
        return specimen

    def _specimen(self, mark: Mark) -> Specimen:
        font_glyph, ink = mark.font_glyph, self._file.ink(mark.font_glyph)
        advance = mark.glyph.advance / (mark.glyph.style.size or 1)
        meaning, shape = Meaning(font_glyph.claim, Source.LAYER), shape_of(ink) if ink else ""
        return Specimen(font_glyph, ink, advance, meaning, shape, partial(self._file.glyph_key, font_glyph))
