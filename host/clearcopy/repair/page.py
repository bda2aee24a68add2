"""Examines a page, and repairs what is broken on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from clearcopy.diagnosis import PageDiagnosis, Verdict
from clearcopy.model import Box, Glyph, Page
from clearcopy.pdf.drawing import Drawing
from clearcopy.pdf.file import PdfFile


@dataclass(frozen=True)
class Examined:
    drawing: Drawing
    diagnosis: PageDiagnosis

    def page(self, recognised: tuple[Glyph, ...], corrections: Mapping[str, str]) -> Page:
        d = self.drawing
        glyphs = recognised or tuple(mark.glyph for mark in d.marks if mark.glyph.text)
        return Page(
            d.number, d.width, d.height, glyphs, tuple(d.rules), tuple(d.fills), tuple(d.pictures), tuple(d.links)
        )


class Repairer:
    def __init__(self, file: PdfFile) -> None:
        self._file = file

    def take_revised(self) -> set[str]:
        return set()

    def examine(self, drawing: Drawing) -> Examined:
        painted = [mark for mark in drawing.marks if mark.painted]
        verdict = Verdict.HEALTHY if painted else Verdict.SCANNED
        if sum(not mark.sign.claim.isprintable() or not mark.sign.claim for mark in painted) > len(painted) / 10:
            verdict = Verdict.BROKEN
        return Examined(drawing, PageDiagnosis(drawing.number, verdict, "", ""))

    def recognise(self, examined: Examined, focus: Box | None = None) -> tuple[Glyph, ...]:
        from clearcopy.ocr.scan import read_scan

        if examined.diagnosis.verdict is Verdict.HEALTHY:
            return ()
        return read_scan(self._file.picture(examined.drawing.number, 300), 300, focus=focus).glyphs
