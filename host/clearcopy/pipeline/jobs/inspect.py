"""Gathers what each stage decided about a page."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from clearcopy.errors import LimitError, UnreadableFileError
from clearcopy.model import inspection as record
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Source
from clearcopy.model.reasons import Decided, Reason

if TYPE_CHECKING:
    from clearcopy.layout.page import Layout
    from clearcopy.layout.paragraphs.stanza import Stanza
    from clearcopy.model.diagnosis import FontDiagnosis
    from clearcopy.model.grids import Grid
    from clearcopy.pipeline.reader import Reader
    from clearcopy.recover.specimens import Specimen


def inspect_page(reader: "Reader", number: int) -> record.Inspection:
    from clearcopy.layout.flow.blocks import noting_warnings

    layout, examined, diagnosis = reader.layout(number), reader.examined(number), reader.diagnosis(number)
    page, trials = layout.page, dict(reader.recognised(number).trials)
    warnings: list[str] = []
    list(noting_warnings([(layout, None)], warnings, warnings))
    stanzas = [(count, stanza) for count, region in enumerate(layout.regions, 1) for stanza in region]
    grids = {id(stanza.cell[0]): stanza.cell[0] for _, stanza in stanzas if stanza.cell}
    # Before the other page is looked at, whose evidence could change what is known of the fonts.
    fonts = [_font(reader, *font, each) for font, each in zip(examined.fonts.items(), diagnosis.fonts, strict=False)]
    joins = _continuations(reader, layout)
    return record.Inspection(
        number,
        page.width,
        page.height,
        diagnosis.verdict,
        diagnosis.reason,
        diagnosis.remedy,
        warnings,
        fonts,
        [record.InspectedArea(area, trials.get(area)) for area in examined.areas],
        [record.InspectedGlyph(g.text, g.box, g.style.font, g.source, g.confidence) for g in page.glyphs],
        [_paragraph(order, region, stanza, joins.get(stanza)) for order, (region, stanza) in enumerate(stanzas, 1)],
        [_table(grid, layout) for grid in grids.values()],
        _decisions(layout.gaps),
        _decisions(layout.hints.candidates),
    )


def _continuations(reader: "Reader", layout: "Layout") -> Mapping["Stanza", Reason]:
    """The page before is not read by OCR for this."""
    from clearcopy.layout.flow.blocks import continuations

    before = []
    if layout.page.number > 1:
        with suppress(UnreadableFileError, LimitError):
            before.append(reader.glance(layout.page.number - 1))
    return continuations([*before, layout])


def _decisions(decided: Iterable[Decided]) -> list[record.InspectedDecision]:
    return [record.InspectedDecision(box, record.Why.of(reason)) for box, reason in dict.fromkeys(decided)]


def _why(reason: Reason | None) -> record.Why | None:
    return record.Why.of(reason) if reason else None


def _font(reader: "Reader", font: int, fault: Reason, diagnosis: "FontDiagnosis") -> record.InspectedFont:
    specimens = [specimen for specimen in reader.recoverer.specimens.by_font[font] if specimen.ink]
    rungs: Counter[Source] = Counter({Source.LAYER: 0})
    for specimen in specimens:
        rungs[_rung(specimen)] += specimen.count
    changed = [
        record.ChangedGlyph(
            s.font_glyph.claim,
            s.text,
            _rung(s),
            s.meaning.confidence,
            s.count,
            s.nearest if s.likeness else "",
            dict(s.votes),
        )
        for s in specimens
        if s.text != s.font_glyph.claim or s.meaning.confidence < DOUBTFUL_BELOW
    ]
    trials = reader.recoverer.findings(font).trials
    rung = rungs.most_common(1)[0][0]
    return record.InspectedFont(
        font, diagnosis.name, diagnosis.verdict, diagnosis.reason, rung, trials, changed, record.Why.of(fault)
    )


def _rung(specimen: "Specimen") -> Source:
    return Source.OCR if specimen.needs_ocr else specimen.meaning.source


def _paragraph(order: int, region: int, stanza: "Stanza", continuation: Reason | None) -> record.InspectedParagraph:
    lines = [
        record.InspectedLine(line.text, Box.around(char.glyph.box for char in line.chars), _why(line.wrap))
        for line in stanza.lines
    ]
    kind, place = (member.name.lower().replace("_", " ") for member in (stanza.kind, stanza.place))
    box = Box.around(line.box for line in lines)
    return record.InspectedParagraph(
        order, region, kind, place, " ".join(_reasons(stanza)), box, lines, _why(continuation)
    )


def _reasons(stanza: "Stanza") -> Iterable[str]:
    if stanza.is_as_viewed:
        yield "Layout tore its words up, so it has the viewer's order."
    if wrap := stanza.lines[0].wrap:
        yield wrap.sentence
    if stanza.keeps_lines:
        yield "Its lines are kept, since they were not wrapped."
    if stanza.tag:
        yield f"The PDF tags it as {stanza.tag[-1].role}."


def _table(grid: "Grid", layout: "Layout") -> record.InspectedTable:
    def text(cell: object) -> str:
        return " ".join(stanza.text for stanza in layout.stanzas if stanza.cell and stanza.cell[1] is cell)

    return record.InspectedTable(grid.box, grid.confidence, [record.Framed(text(c), c.box) for c in grid.cells])
