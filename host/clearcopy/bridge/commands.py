"""Carries out the extension's commands. Whatever parses a PDF or a picture runs in the worker."""

import os
from collections.abc import Callable
from importlib.metadata import version
from typing import NamedTuple, TypeVar, assert_never

from clearcopy.bridge import protocol
from clearcopy.bridge.analysis import Analysis
from clearcopy.bridge.errors import BadRequestError
from clearcopy.bridge.languages import LanguageSetup
from clearcopy.bridge.local_files import contents, local_source
from clearcopy.bridge.shelf import OpenPdf, Shelf
from clearcopy.errors import EngineError
from clearcopy.messages.missing_language import missing_in
from clearcopy.messages.table_cautions import GridWarning
from clearcopy.model import passage
from clearcopy.model.conversion import FileFormat
from clearcopy.model.geometry import Box
from clearcopy.model.grid_lines import GridLines, TableMend
from clearcopy.pipeline.jobs.area import locate_areas, read_areas, read_table
from clearcopy.pipeline.jobs.area_picture import area_picture
from clearcopy.pipeline.jobs.convert import convert
from clearcopy.pipeline.jobs.copy import ViewerName, fix_copy, learn_viewer_text
from clearcopy.pipeline.jobs.doubts import doubt_pictures, glyph_picture
from clearcopy.pipeline.jobs.mending import mended, upright_page
from clearcopy.pipeline.jobs.readable import FEW_PAGES, TextRange, page_text, read_stretches
from clearcopy.pipeline.jobs.screenshot import read_screenshot
from clearcopy.pipeline.jobs.setup import sample
from clearcopy.pipeline.jobs.text import page_count
from clearcopy.repair.jobs import repaired_pdf
from clearcopy.runtime.limits import MAX_FILE_BYTES
from clearcopy.selection.viewer_text import ViewerRun
from clearcopy.storage.corrections import Corrections
from clearcopy.worker.self_test import self_test
from clearcopy.worker.supervisor import Pdf, Worker

T = TypeVar("T")


class WithFile(NamedTuple):
    answer: protocol.Model
    file: bytes


class Commands:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._analysis = Analysis(worker)
        self._languages = LanguageSetup(worker)
        self._shelf = Shelf(on_close=self._forget)

    def carry_out(self, command: protocol.Command, attachment: bytes) -> protocol.Model | WithFile | None:
        match command:
            case protocol.Hello():
                trial = protocol.TRIAL_VARIABLE in os.environ
                return protocol.Greeting(version=version("clearcopy"), max_file_bytes=MAX_FILE_BYTES, trial=trial)
            case protocol.Open():
                return self._open(command, attachment)
            case protocol.Close():
                self._shelf.close(command.document)
            case protocol.ReadFile():
                return WithFile(protocol.Done(), contents(self._pdf(command).source))
            case protocol.Teach():
                self._teach(command)
            case protocol.Diagnose():
                diagnoses = self._shelf.get(command.document).diagnoses.copy()
                return protocol.Diagnosis(pages=[diagnoses[page] for page in sorted(diagnoses)])
            case protocol.Fix():
                return self._fix(command)
            case protocol.Locate():
                run = self._worker.run if command.seconds is None else self._worker.run_in_background
                found = run(locate_areas, self._pdf(command), attachment, command.box, command.seconds)
                return protocol.Areas(areas=[protocol.Area(page=page, box=box) for page, box in found.items()])
            case protocol.ReadAreas():
                return self._read_areas(command)
            case protocol.ReadTable():
                return _copy(self._read(command, read_table, _places(command.areas), command.ocr))
            case protocol.DrawAreas():
                picture = self._worker.run(area_picture, self._pdf(command), _places(command.areas))
                return WithFile(protocol.Done(), picture)
            case protocol.DrawPage():
                picture, box = self._worker.run(
                    upright_page, self._pdf(command), command.page, command.angle, command.ocr
                )
                return WithFile(protocol.Backdrop(box=box), picture)
            case protocol.ReadPage():
                lines, warnings = self._worker.run_in_background(page_text, self._pdf(command), command.page)
                return protocol.PageText(lines=lines, warnings=list(warnings))
            case protocol.ReadStretches():
                stretches = [TextRange(**dict(each)) for each in command.stretches]
                # Reading many pages must not hold up another tab's copy.
                arguments = stretches, command.line_breaks, command.ocr
                return _copy(self._read(command, read_stretches, *arguments, gives_way=len(stretches) > FEW_PAGES))
            case protocol.Save():
                return self._save(command)
            case protocol.ReadScreenshot():
                return _copy(self._worker.call(read_screenshot, attachment, command.box, command.line_breaks))
            case protocol.ShowDoubts():
                doubts = [passage.Doubt(**dict(doubt)) for doubt in command.doubts]
                return protocol.Pictures(pictures=self._worker.run(doubt_pictures, self._pdf(command), doubts))
            case protocol.Correct():
                picture = self._worker.run(glyph_picture, self._pdf(command), command.shape)
                Corrections().add(command.shape, command.text, picture)
            case protocol.ListCorrections():
                stored = map(protocol.Correction.model_validate, Corrections().entries())
                return protocol.CorrectionList(corrections=list(stored))
            case protocol.RemoveCorrection():
                Corrections().remove(command.shape)
            case protocol.ListLanguages():
                return self._languages.listed()
            case protocol.AddLanguage():
                self._languages.add(command.code)
            case protocol.LanguageProgress():
                return self._languages.progress(command.code)
            case protocol.SelfTest():
                self_test()
            case protocol.Sample():
                return WithFile(protocol.Done(), self._worker.call(sample))
            case _:
                assert_never(command)
        return None

    def _pdf(self, command: protocol.DocumentRequest) -> Pdf:
        return self._shelf.get(command.document).pdf

    def _read(
        self, command: protocol.ReadRequest, job: Callable[..., T], *arguments: object, gives_way: bool = False
    ) -> T:
        run = self._worker.run_in_background if gives_way else self._worker.run
        mends = [TableMend(mend.found, _lines(mend.lines)) for mend in command.mends]
        return run(mended, self._pdf(command), mends, command.ocr, job, *arguments)

    def _open(self, command: protocol.Open, attachment: bytes) -> protocol.Opened:
        source, stamp = local_source(command.address, command.stamp) if command.address else (attachment, None)
        pdf = Pdf(source, command.password)
        try:
            document = OpenPdf(pdf, command.viewer, self._worker.run(page_count, pdf))
        except Exception:
            self._worker.forget(pdf)
            raise
        self._analysis.start(document)
        return protocol.Opened(document=self._shelf.add(document), pages=document.page_count, stamp=stamp)

    def _forget(self, document: OpenPdf) -> None:
        self._analysis.stop(document)
        self._worker.forget(document.pdf)

    def _teach(self, command: protocol.Teach) -> None:
        for page, runs in enumerate(command.pages, command.first_page):
            self._worker.teach(learn_viewer_text, self._pdf(command), page, [ViewerRun(**dict(run)) for run in runs])

    def _fix(self, command: protocol.Fix) -> protocol.Copy:
        document = self._shelf.get(command.document)
        if document.viewer == "readable":
            raise BadRequestError("A copy from the readable view is asked for by its stretches.")
        viewer: ViewerName = "pdfium-for-pdfjs" if command.early else document.viewer
        fixed = self._read(command, fix_copy, command.copied, viewer, command.line_breaks, command.ocr, command.whole)
        self._analysis.start(document, near=max(fixed.pages, default=1))
        return _copy(fixed.passage, fixed.repaired, fixed.kept).model_copy(update={"pages": list(fixed.pages)})

    def _read_areas(self, command: protocol.ReadAreas) -> protocol.Copy:
        document = self._shelf.get(command.document)
        areas = _places(command.areas)
        read = self._read(command, read_areas, areas, command.line_breaks, command.ocr)
        self._analysis.start(document, near=max((page for page, _ in areas), default=1))
        return _copy(read)

    def _save(self, command: protocol.Save) -> WithFile:
        try:
            return self._saved(self._shelf.get(command.document), command)
        except EngineError:
            self._shelf.get(command.document)  # refuses, if closing the document is what ended the work
            raise

    def _saved(self, document: OpenPdf, command: protocol.Save) -> WithFile:
        if command.format == "pdf":
            file, repair = self._worker.run_in_background(repaired_pdf, document.pdf)
            return WithFile(protocol.Saved.model_validate(repair), file)
        pages = range(1, document.page_count + 1)
        form = FileFormat(command.format)
        file, report = self._worker.run_in_background(convert, document.pdf, pages, form, command.title)
        return WithFile(protocol.Saved.model_validate(report), file)


def _lines(lines: protocol.GridLines) -> GridLines:
    return GridLines(lines.page, tuple(lines.columns), tuple(lines.rows), lines.angle)


def _places(areas: list[protocol.Area]) -> list[tuple[int, Box]]:
    return [(area.page, area.box) for area in areas]


def _copy(read: passage.Passage, repaired: bool = True, kept: bool = False) -> protocol.Copy:
    return protocol.Copy(
        text=read.text,
        html=read.html,
        markdown=read.markdown,
        latex=read.latex,
        doubts=[protocol.Doubt.model_validate(doubt) for doubt in read.doubts],
        warnings=list(read.warnings),
        missing_languages=missing_in(read.warnings),
        repaired=repaired,
        kept=kept,
        left_out=[protocol.LeftOut.model_validate(each) for each in read.left_out],
        grids=[protocol.CopiedGrid.model_validate(grid) for grid in read.grids],
        grid_warnings=[warning for warning in read.warnings if isinstance(warning, GridWarning)],
    )
