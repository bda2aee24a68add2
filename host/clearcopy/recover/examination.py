"""What is known of a page before any of it is read by OCR."""

from dataclasses import dataclass, field

from clearcopy.model.diagnosis import PageDiagnosis
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph
from clearcopy.model.reasons import Reason
from clearcopy.pdf.drawing import Drawing
from clearcopy.recover.drawn.box_ink import SeenBox


@dataclass(frozen=True)
class Examined:
    drawing: Drawing
    diagnosis: PageDiagnosis
    settled: list[Glyph]
    unreadable: list[Glyph]  # drawn in a font that only OCR can read; their text is worthless
    unproven: list[Glyph]  # an OCR layer, or claims that look false: kept unless OCR reads something else
    areas: list[Box]  # what OCR has to look at
    is_scan: bool
    fonts: dict[int, Reason] = field(default_factory=dict)  # why each is broken or not, in the diagnosis's order
    # By our own, for the glyphs that we place elsewhere than the PDF does.
    viewer_origins: dict[Point, Point] = field(default_factory=dict)
    questioned: list[Glyph] = field(default_factory=list)  # claims of a partly broken font, which OCR is to confirm
    refuted_fonts: frozenset[int] = frozenset()  # those whose unproven claims are painted, and were found false
    ignores_layer: bool = False  # the user asked for the picture to be read instead
    seen_boxes: list[SeenBox] = field(default_factory=list)  # drawn shapes that may be check boxes

    @property
    def unsettled(self) -> list[Glyph]:
        return self.unreadable + self.unproven + self.questioned
