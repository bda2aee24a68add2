"""What each stage decided about one page, and why. Boxes are in points from its top left corner."""

from dataclasses import dataclass

from clearcopy.model.diagnosis import Verdict
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Source
from clearcopy.model.reasons import Reason


@dataclass(frozen=True, slots=True)
class Why:
    """The reason of one decision. Its name, such as "Wrap.ROOM_LEFT", leads to the rule in the code."""

    name: str
    holds: bool
    sentence: str

    @staticmethod
    def of(reason: Reason) -> "Why":
        return Why(f"{type(reason).__name__}.{reason.name}", reason.holds, reason.sentence)


@dataclass(frozen=True, slots=True)
class InspectedDecision:
    box: Box
    why: Why


@dataclass(frozen=True, slots=True)
class Sighting:
    """One line as we have it, and as OCR read it from the picture."""

    ours: str
    seen: str
    agreement: float


@dataclass(frozen=True, slots=True)
class Trial:
    """How a rung's text for a font or a region fared in the check."""

    page: int
    rung: Source
    passed: bool
    reason: str
    doubtful_share: float
    word_share: float
    sightings: tuple[Sighting, ...] = ()


@dataclass(frozen=True, slots=True)
class ChangedGlyph:
    """A font's glyph whose claim was overruled or doubted."""

    claim: str
    text: str
    source: Source
    confidence: float
    count: int
    nearest_shape: str
    votes: dict[str, int]


@dataclass(frozen=True, slots=True)
class InspectedFont:
    font: int
    name: str
    verdict: Verdict
    reason: str
    rung: Source  # of most of its glyphs
    trials: list[Trial]
    changed: list[ChangedGlyph]
    broken: Why


@dataclass(frozen=True, slots=True)
class InspectedArea:
    box: Box
    trial: Trial | None  # None if OCR found no text in it, or was off


@dataclass(frozen=True, slots=True)
class InspectedGlyph:
    text: str
    box: Box
    font: int
    source: Source
    confidence: float


@dataclass(frozen=True, slots=True)
class Framed:
    text: str
    box: Box


@dataclass(frozen=True, slots=True)
class InspectedLine:
    text: str
    box: Box
    wraps: Why | None  # None in code, whose lines are all kept


@dataclass(frozen=True, slots=True)
class InspectedParagraph:
    order: int
    region: int
    kind: str
    place: str
    reason: str
    box: Box
    lines: list[InspectedLine]
    continues: Why | None  # None for a running head and for line numbers


@dataclass(frozen=True, slots=True)
class InspectedTable:
    box: Box
    confidence: float
    cells: list[Framed]


@dataclass(frozen=True, slots=True)
class Inspection:
    page: int
    width: float
    height: float
    verdict: Verdict
    reason: str
    remedy: str
    warnings: list[str]
    fonts: list[InspectedFont]
    ocr_areas: list[InspectedArea]
    glyphs: list[InspectedGlyph]
    paragraphs: list[InspectedParagraph]
    tables: list[InspectedTable]
    gutters: list[InspectedDecision]
    table_candidates: list[InspectedDecision]
