"""All that is known about each glyph of a document's fonts. Evidence from every page is pooled here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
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
    shape: str = ""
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
        _, origin, advance, style, angle, _, _, _, tag, mirrored, comment = mark.glyph
        return Glyph(self.text, origin, advance, style, angle, source, confidence, self.shape, tag, mirrored, comment)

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
        self.by_font_glyph[specimen.font_glyph] = specimen
        self.by_font[specimen.font_glyph.font].append(specimen)
        return specimen

    def _specimen(self, mark: Mark) -> Specimen:
        font_glyph, ink = mark.font_glyph, self._file.ink(mark.font_glyph)
        advance = mark.glyph.advance / (mark.glyph.style.size or 1)
        return Specimen(font_glyph, ink, advance, Meaning(font_glyph.claim, Source.LAYER), shape_of(ink) if ink else "")
