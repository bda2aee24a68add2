"""Takes a document's pages through the stages, and remembers the results. It lives in the worker."""

import itertools
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from clearcopy.errors import (
    ClearcopyError,
    LimitError,
    MissingLanguageError,
    UnreadableFileError,
)
from clearcopy.export.passage import to_passage
from clearcopy.export.text import to_text
from clearcopy.layout.flow.blocks import PageSelection, flow, noting_warnings, reading_order
from clearcopy.layout.flow.hyphens import Spellings
from clearcopy.layout.forms.finder import find_forms
from clearcopy.layout.page import Layout, lay_out
from clearcopy.layout.tables.finder import as_table, find_tables, glyphs_like_cells
from clearcopy.layout.viewer_check import Viewed, checked_against_viewer
from clearcopy.messages import cautions
from clearcopy.model.blocks import Block
from clearcopy.model.diagnosis import PageDiagnosis
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Glyph
from clearcopy.model.grid_lines import TableMend
from clearcopy.model.page import Ocr, Page
from clearcopy.model.page_ranges import require_page
from clearcopy.model.passage import Passage
from clearcopy.model.pixels import Grey
from clearcopy.pdf.drawing import Drawing
from clearcopy.pdf.file import PdfFile
from clearcopy.pipeline import page_memory
from clearcopy.pipeline.formulas import FormulaSearch
from clearcopy.pipeline.page_memory import PageNotes
from clearcopy.pipeline.tables.audit import TableAudit
from clearcopy.recover import verdicts
from clearcopy.recover.corrector import Corrector
from clearcopy.recover.examination import Examined
from clearcopy.recover.glyph_forms import GlyphForms
from clearcopy.recover.page import Recoverer, as_a_picture
from clearcopy.recover.pictures.recognition import Recognised, assembled, recognise
from clearcopy.recover.specimens import UNKNOWN
from clearcopy.recover.survey import Survey
from clearcopy.runtime.progress import Step, checkpoint, uninterrupted
from clearcopy.selection import viewers
from clearcopy.selection.join import as_viewed, viewer_positions
from clearcopy.selection.spellings import text_elsewhere
from clearcopy.selection.viewer_text import ViewerRun
from clearcopy.selection.viewers import Viewer
from clearcopy.vision.page_regions import may_show_table, table_likelihood

_keys = itertools.count()


class Reader:
    def __init__(
        self,
        source: Path | bytes | PdfFile,
        password: str | None = None,
        failures: Set[Step] = frozenset(),
        ocr: Ocr = Ocr.AUTO,
    ) -> None:
        self.file = source if isinstance(source, PdfFile) else PdfFile(source, password, failures)
        self.ocr = ocr
        self.mends: Sequence[TableMend] = ()  # for the job at hand
        self._twins: dict[Ocr, Reader] = {}
        self.page_count = self.file.page_count
        self.recoverer = Recoverer(self.file)
        self._key = next(_keys)
        self._likelihood = lru_cache(maxsize=2)(partial(table_likelihood, self.file))
        self._pdfjs_runs: dict[int, Sequence[ViewerRun]] = {}
        self._corrector = Corrector(self.recoverer.specimens)
        self._forms = GlyphForms(self.file, self.recoverer.specimens)
        self._search: FormulaSearch | None = None
        self.refresh()
        weakref.finalize(self, page_memory.forget, self._key)

    def using(self, ocr: Ocr | None) -> "Reader":
        """A reader of the same file, for one request that wants it read otherwise."""
        if ocr is None or ocr is self.ocr:
            return self
        if ocr not in self._twins:
            self._twins[ocr] = Reader(self.file, ocr=ocr)
        self._twins[ocr].refresh()
        return self._twins[ocr]

    def refresh(self) -> None:
        """Takes in what changed since the last job: corrections, and glyphs that later pages made clearer."""
        is_corrected, revised = self._corrector.reload(), self.recoverer.take_revised()

        def is_stale(glyph: Glyph) -> bool:
            raster = glyph.shape and self.recoverer.specimens.of(glyph).shape
            return raster in revised or (is_corrected and self._corrector.changes(glyph))

        with uninterrupted():  # each change is told only once
            for number, notes in page_memory.remembered(self._key).items() if is_corrected or revised else ():
                if "page" not in notes or any(map(is_stale, self.page(number).glyphs)):
                    notes.keep_only("drawing", "survey")

    def size(self, number: int) -> tuple[float, float]:
        return self.file.size(number)

    def picture(self, number: int, dpi: float, clip: Box | None = None) -> Grey:
        return self.file.picture(number, dpi, clip)

    def has_read(self, number: int) -> bool:
        return "page" in page_memory.remembered(self._key).get(number, ())

    def pages_read(self) -> list[int]:
        """Those that are remembered. The last is the one that was used last."""
        return [number for number, notes in page_memory.remembered(self._key).items() if "page" in notes]

    def drawing(self, number: int) -> Drawing:
        return self._notes(number).recall("drawing", lambda: self.file.drawing(number))

    def survey(self, number: int) -> Survey:
        return self._notes(number).recall("survey", lambda: self.recoverer.survey(self.drawing(number)))

    def examined(self, number: int) -> Examined:
        if self.ocr is Ocr.ALWAYS:
            return self._notes(number).recall("examined", lambda: as_a_picture(self.drawing(number)))
        return self._notes(number).recall("examined", lambda: self.recoverer.examine(self.survey(number)))

    def diagnosis(self, number: int) -> PageDiagnosis:
        found = self.examined(number).diagnosis
        if number in (self.file.incomplete_pages or ()):
            return verdicts.cut_off(found)
        return verdicts.without_ocr(found) if self.ocr is Ocr.NEVER else found

    def damage_warnings(self) -> tuple[str, ...]:
        """For whoever reads the file as a whole."""
        return () if self.file.incomplete_pages is None else (cautions.cut_off(self.file.incomplete_pages),)

    def recognised(self, number: int) -> Recognised:
        return self._notes(number).recall("recognised", lambda: self._recognise(number))

    def page(self, number: int) -> Page:
        page = self._notes(number).recall("page", lambda: self._assembled(number, self.recognised(number)))
        page_memory.notes_on(self._key, number, glyphs=max(len(page.glyphs), len(self.drawing(number).marks)))
        return page

    def layout(self, number: int, wanted: Set[int] | None = None) -> Layout:
        """Tables are looked for only if some of the wanted glyphs could be in one."""
        notes, page = self._notes(number), self.page(number)
        if _meet(notes.recall("like cells", lambda: glyphs_like_cells(self._formulas(page).for_tables)), wanted):
            return notes.recall("layout with tables", lambda: self._judged(self._with_tables(page)))
        return notes.recall("layout", lambda: self._judged(self._without_tables(page)))

    def layout_for_tables(self, number: int) -> Layout:
        """Spares the OCR of scans and pictures in which the detector sees no table."""
        examined, whole = self.examined(number), Box(0, 0, *self.size(number))
        if not examined.areas or any(may_show_table(self._likelihood(number, 0), whole, a) for a in examined.areas):
            return self.layout(number)
        return self._with_tables(self._assembled(number, Recognised()))

    def layout_as_table(self, number: int, box: Box) -> Layout:
        page = self._page_around(number, box)
        page = replace(page, glyphs=tuple(page.glyphs[index] for index in sorted(self.glyphs_in(page, box))))
        return lay_out(page, self._formulas(page).hints(as_table))

    def regions(self, number: int, wanted: Set[int] | None = None) -> list[list[int]]:
        layout = self.layout(number, wanted)
        return self._notes(number).recall(("regions", id(layout)), lambda: reading_order(layout))

    def positions(self, viewer: Viewer, number: int) -> list[tuple[int, ...]]:
        """Where each of the page's glyphs stands in the viewer's text."""
        return self._notes(number).recall(
            viewer,
            lambda: viewer_positions(
                self.page(number).glyphs, viewer.places(number), self.examined(number).viewer_origins
            ),
        )

    def glance(self, number: int) -> Layout:
        """The page as far as it can be read without OCR, unless that has been done."""
        if self.has_read(number) or not self.examined(number).areas:
            return self.layout(number, frozenset())
        return self._notes(number).recall("glance", lambda: lay_out(self._assembled(number, Recognised())))

    def passage(self, selected: Mapping[int, Set[int] | None], line_breaks: bool = False) -> Passage:
        """Each page's number, with the indices of the glyphs wanted from it, or None for all."""
        return self._passage(
            ((self.layout(number, glyphs), glyphs) for number, glyphs in selected.items()), line_breaks
        )

    def verbatim(self, parts: Iterable[PageSelection], viewer: Viewer | None, line_breaks: bool) -> Passage:
        """With any running heads that are in the parts. `viewer` has the spellings of the other pages."""
        blocks, warnings = self.blocks(parts, viewer, keeps_furniture=True)
        return replace(to_passage(blocks, line_breaks), warnings=warnings)

    def whole_pages(self, numbers: Sequence[int], warnings: list[str]) -> Iterator[PageSelection]:
        """A page that can't be read becomes a warning, unless none can."""
        refusals: list[ClearcopyError] = []
        for number in numbers:
            try:
                yield self.layout(number), None
            except (UnreadableFileError, LimitError) as refusal:
                refusals.append(refusal)
        if refusals and len(refusals) == len(numbers):
            raise refusals[0]
        warnings += map(str, refusals)

    def text(self, numbers: Sequence[int], line_breaks: bool = False) -> Passage:
        left_out: list[str] = []
        passage = self._passage(self.whole_pages(numbers, left_out), line_breaks)
        return replace(passage, warnings=tuple(dict.fromkeys((*self.damage_warnings(), *left_out, *passage.warnings))))

    def blocks(
        self, parts: Iterable[PageSelection], viewer: Viewer | None = None, *, keeps_furniture: bool = False
    ) -> tuple[list[Block], tuple[str, ...]]:
        """With the warnings of their pages."""
        warnings: list[str] = []
        others: list[str] = []
        spellings = None if self.ocr is Ocr.ALWAYS else self._spellings(viewer or self.pdfium_viewer)
        audit = TableAudit(self.mends)
        noted = noting_warnings(audit.noting(parts), warnings, others)
        blocks = audit.checked(flow(noted, spellings, keeps_furniture=keeps_furniture))
        if warnings:
            text, _ = to_text(blocks)
            if text.count(UNKNOWN) >= len("".join(text.split())) / 2:
                raise MissingLanguageError(warnings[0])
        return blocks, tuple(dict.fromkeys(warnings + others + audit.warnings)) + self._corrector.warnings

    def area(self, number: int, box: Box, line_breaks: bool = False) -> Passage:
        page = self._page_around(number, box) if self.examined(number).areas else self.page(number)
        inside = self.glyphs_in(page, box)
        if self.has_read(number):
            return self.passage({number: inside}, line_breaks)
        has_cells = _meet(glyphs_like_cells(self._formulas(page).for_tables), inside)
        layout = self._with_tables(page) if has_cells else self._without_tables(page)
        return self._passage([(layout, inside)], line_breaks)

    def glyphs_in(self, page: Page, box: Box) -> set[int]:
        return {index for index, glyph in enumerate(page.glyphs) if box.holds(self._forms.middle_of(glyph))}

    def table_in(self, number: int, box: Box) -> Passage:
        """Everything in the box, as one table."""
        return self._passage([(self.layout_as_table(number, box), None)], line_breaks=False)

    @cached_property
    def pdfium_viewer(self) -> Viewer:
        return viewers.pdfium_viewer(self.file)

    @cached_property
    def pdfjs_viewer(self) -> Viewer:
        return viewers.pdfjs_viewer(self.file, self.drawing, self._pdfjs_runs)

    @cached_property
    def plain_viewer(self) -> Viewer:
        return viewers.plain_viewer(self.file, self.drawing)

    def learn_pdfjs_text(self, number: int, runs: Sequence[ViewerRun]) -> None:
        self._pdfjs_runs[number] = runs
        vars(self).pop("pdfjs_viewer", None)

    def _spellings(self, viewer: Viewer) -> Spellings:
        def positions_of(page: Page) -> list[tuple[int, ...]] | None:
            is_whole = self.has_read(page.number) and self.page(page.number) is page
            return self.positions(viewer, page.number) if is_whole else None

        return partial(text_elsewhere, viewer, positions_of)

    def _page_around(self, number: int, box: Box) -> Page:
        """Of a scan that has not been read yet, only the lines that touch the box."""
        if self.has_read(number):
            return self.page(number)
        return self._assembled(number, self._recognise(number, box))

    def _recognise(self, number: int, focus: Box | None = None) -> Recognised:
        if self.ocr is Ocr.NEVER or not self.examined(number).areas:
            return Recognised()
        return recognise(self.file, self.recoverer.specimens, self.examined(number), focus)

    def _assembled(self, number: int, recognised: Recognised) -> Page:
        examined = self.examined(number)
        page = assembled(examined, recognised, self._corrector)
        if number in (self.file.incomplete_pages or ()):
            return replace(page, cautions=self.damage_warnings())
        is_left = examined.unreadable or (
            examined.areas and not examined.unproven and (examined.is_scan or not page.glyphs)
        )
        return replace(page, cautions=(cautions.ocr_is_off(number),)) if self.ocr is Ocr.NEVER and is_left else page

    def _judged(self, layout: Layout) -> Layout:
        def viewed() -> dict[int, Viewed]:
            positions = self.positions(self.pdfium_viewer, layout.page.number)
            return as_viewed(layout.page.glyphs, positions, self.pdfium_viewer.text(layout.page.number))

        return checked_against_viewer(layout, viewed)

    def _with_tables(self, page: Page) -> Layout:
        detect = partial(self._likelihood, page.number)
        return lay_out(
            page, self._formulas(page).hints(lambda rest: find_forms(rest, lambda left: find_tables(left, detect)))
        )

    def _without_tables(self, page: Page) -> Layout:
        return lay_out(page, self._formulas(page).hints(find_forms))

    def _formulas(self, page: Page) -> FormulaSearch:
        """Only the last page's is kept, since it is large and soon done with."""
        if not self._search or self._search.page is not page:
            self._search = FormulaSearch(page, self.examined(page.number), self._forms, self.file)
        return self._search

    def _passage(self, parts: Iterable[PageSelection], line_breaks: bool) -> Passage:
        blocks, warnings = self.blocks(parts)
        return replace(to_passage(blocks, line_breaks), warnings=warnings)

    def _notes(self, number: int) -> PageNotes:
        require_page(number, self.page_count)
        checkpoint()
        return page_memory.notes_on(self._key, number)


def _meet(like_cells: Set[int], wanted: Set[int] | None) -> bool:
    return bool(like_cells) and (wanted is None or not like_cells.isdisjoint(wanted))
