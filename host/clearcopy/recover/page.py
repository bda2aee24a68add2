"""Examines a page: gives every mark its text, and finds what is left for OCR."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph
from clearcopy.pdf.drawing import Drawing, Mark
from clearcopy.pdf.file import PdfFile
from clearcopy.recover import verdicts
from clearcopy.recover.actual_text import stated_glyphs
from clearcopy.recover.bitmaps.typesetting import Typesetter
from clearcopy.recover.check.page import trials_of
from clearcopy.recover.claims import is_foreign, is_text
from clearcopy.recover.drawn.drawn_boxes import look_for_boxes
from clearcopy.recover.examination import Examined
from clearcopy.recover.fonts.advances import with_true_advances
from clearcopy.recover.fonts.deciphering import decipher
from clearcopy.recover.fonts.findings import Findings
from clearcopy.recover.fonts.ladder import FontLadder, PageEvidence
from clearcopy.recover.leaders import mend_leaders
from clearcopy.recover.overlap import lie_within, split_words
from clearcopy.recover.pictures.areas import areas_to_read, is_scan, over_artwork
from clearcopy.recover.shapes.alphabet import family
from clearcopy.recover.specimens import UNKNOWN, Specimen, Specimens
from clearcopy.recover.survey import Survey
from clearcopy.runtime.progress import checkpoint, uninterrupted

# Squared distance within which a glyph in a foreign font is surely one of our letters or digits.
SURELY_OURS = 0.7
# Plain strokes, rings and dots, which every script has.
STROKES = frozenset("lO-.'\"")


class Recoverer:
    """Remembers a document's fonts from page to page."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self.specimens = Specimens(file)
        self._ladder = FontLadder(self.specimens)
        self._typesetter = Typesetter(file, self.specimens)
        self._told: dict[Specimen, tuple[str, bool, bool]] = {}
        self._revised: set[str] = set()

    def take_revised(self) -> set[str]:
        """The shapes whose meaning has changed since a page was given it."""
        revised, self._revised = self._revised, set()
        return revised

    def survey(self, drawing: Drawing) -> Survey:
        """Adds the page's evidence to what is known of its fonts, and takes them as far up the ladder as need be."""
        painted, layer = self._painted_and_layer(drawing)
        with uninterrupted():
            marks, origins = self._typesetter.reset(painted.marks)
        survey = Survey(drawing, replace(painted, marks=marks), self.specimens.collect(marks), layer, origins)
        self._settle_fonts(survey)
        self._note_revisions(survey.by_font)
        return survey

    def examine(self, survey: Survey) -> Examined:
        drawing, facts = survey.drawing, self.specimens.facts
        judged = {font: verdicts.of_font(facts(font), self.findings(font), own) for font, own in survey.by_font.items()}
        fonts = [diagnosis for diagnosis, _ in judged.values()]
        settled, unreadable, unproven = self._sorted_glyphs(survey)
        refuted = frozenset(glyph.style.font for glyph in unproven)
        settled, questioned = self._with_questioned_apart(settled, unreadable, survey.by_font)
        unproven += _not_doubling([_as_claimed(mark) for mark in survey.layer], settled)
        scan = is_scan(drawing, settled)
        areas = areas_to_read(drawing, settled, unreadable + unproven + questioned, self._file)
        diagnosis = verdicts.of_page(drawing, fonts, scan, bool(survey.layer), bool(areas))
        return Examined(
            drawing,
            diagnosis,
            settled,
            unreadable,
            unproven,
            areas,
            scan,
            fonts={font: fault for font, (_, fault) in judged.items()},
            viewer_origins=survey.viewer_origins,
            questioned=questioned,
            refuted_fonts=refuted,
            seen_boxes=look_for_boxes(drawing, settled + questioned, self._file),
        )

    def findings(self, font: int) -> Findings:
        return self._ladder.findings[font]

    def _settle_fonts(self, survey: Survey) -> None:
        drawn = [specimen for font in survey.by_font.values() for specimen in font]
        evidence, findings = PageEvidence(self._extractor(survey.painted), survey.words), self._ladder.findings
        for font in survey.by_font:
            checkpoint()
            with uninterrupted():
                self._ladder.judge(font, evidence)
        with uninterrupted():
            decipher(drawn, self.specimens.by_font, findings, survey.words)
            unchecked = list(survey.by_font)
            while unchecked := self._failing(unchecked, survey):
                for font in unchecked:
                    self._ladder.try_next_rung(font, evidence)
                decipher(drawn, self.specimens.by_font, findings, survey.words)
            mend_leaders(drawn)

    def _failing(self, fonts: Sequence[int], survey: Survey) -> list[int]:
        """Puts the fonts' text to the check, and returns those that are to go to the next rung."""
        trials = trials_of({font for font in fonts if self.findings(font).is_due}, survey, self._file)
        counts = {font: sum(specimen.count for specimen in survey.by_font[font]) for font in trials}
        return [font for font, trial in trials.items() if not self.findings(font).note(trial, counts[font])]

    def _sorted_glyphs(self, survey: Survey) -> tuple[list[Glyph], list[Glyph], list[Glyph]]:
        """The settled, the unreadable and the unproven, as `Examined` has them."""
        drawing, specimens = survey.painted, survey.specimens
        glyphs = [specimen.glyph_at(mark) for mark, specimen in zip(drawing.marks, specimens, strict=True)]
        stated = stated_glyphs(drawing, glyphs)
        needs_ocr = any(specimen.needs_ocr for font in survey.by_font.values() for specimen in font)
        for_ocr = _for_ocr(specimens, survey.runs, stated) if needs_ocr else set()
        settled, unreadable, unproven = [], [], []
        for index, (glyph, specimen) in enumerate(zip(glyphs, specimens, strict=True)):
            if index not in for_ocr:
                if (kept := stated.get(index, glyph)) and kept.text:
                    settled.append(kept)
            elif self._ladder.findings[specimen.font_glyph.font].has_usable_claims:
                unproven.append(drawing.marks[index].glyph)
            else:
                unreadable.append(glyph._replace(text=UNKNOWN, confidence=0.0) if specimen.needs_ocr else glyph)
        return settled, unreadable, unproven

    def _with_questioned_apart(
        self, glyphs: list[Glyph], for_ocr: Sequence[Glyph], fonts: Iterable[int]
    ) -> tuple[list[Glyph], list[Glyph]]:
        """A font in a shaped script that lacks some text, or has some wrong, may have more wrong than shapes show."""
        fonts = {font for font in fonts if self._ladder.findings[font].is_suspected}
        fonts |= {glyph.style.font for glyph in for_ocr}
        if not fonts:
            return glyphs, []
        words = [
            w for w in split_words(glyphs) if any(g.style.font in fonts and g.shape and is_foreign(g.text) for g in w)
        ]
        questioned = [glyph for word in words for glyph in word]
        apart = set(map(id, questioned))
        return [glyph for glyph in glyphs if id(glyph) not in apart], questioned

    def _painted_and_layer(self, drawing: Drawing) -> tuple[Drawing, list[Mark]]:
        """Sets apart the text that has no picture of its own to be checked by."""
        if not drawing.has_ink:
            return replace(drawing, marks=[]), drawing.marks
        font_glyphs = {mark.font_glyph for mark in drawing.marks if mark.painted}
        inked = {font_glyph.font for font_glyph in font_glyphs if self._file.ink(font_glyph)}
        letters = Counter(
            font_glyph.font for font_glyph in font_glyphs if font_glyph.font not in inked and is_text(font_glyph.claim)
        )
        blank_fonts = {font for font, count in letters.items() if count > 1}
        painted = [mark for mark in drawing.marks if mark.painted and mark.font_glyph.font not in blank_fonts]
        layer = [mark for mark in drawing.marks if not mark.painted or mark.font_glyph.font in blank_fonts]
        return replace(drawing, marks=with_true_advances(painted, self._file)), over_artwork(layer, drawing)

    def _extractor(self, drawing: Drawing) -> Callable[[Specimen], str]:
        """What PDFium makes of a specimen."""

        @cache
        def texts() -> dict[object, str]:
            characters = self._file.pdfium_characters(drawing.number)
            at: dict[tuple[int, int], str] = {}
            for character in characters:
                place = character.origin.spot
                at[place] = at.get(place, "") + character.text * character.mapped
            places = ((m.font_glyph, m.glyph.origin.spot) for m in drawing.marks)
            return {font_glyph: at[place] for font_glyph, place in places if place in at}

        return lambda specimen: (
            "" if self.specimens.is_made(specimen.font_glyph.font) else texts().get(specimen.font_glyph, "")
        )

    def _note_revisions(self, fonts: Iterable[int]) -> None:
        for specimen in (specimen for font in fonts for specimen in self.specimens.by_font[font]):
            now = specimen.meaning.text, specimen.meaning.confidence < DOUBTFUL_BELOW, specimen.needs_ocr
            if self._told.setdefault(specimen, now) != now:
                self._told[specimen] = now
                self._revised.add(specimen.shape)


def as_a_picture(drawing: Drawing) -> Examined:
    """For reading a page by OCR alone. Its comments are in no picture of it, and stay as they are."""
    comments = [_as_claimed(mark) for mark in drawing.marks if mark.glyph.comment]
    whole = Box(0, 0, drawing.width, drawing.height)
    return Examined(drawing, verdicts.of_picture(drawing), comments, [], [], [whole], is_scan=True, ignores_layer=True)


def _as_claimed(mark: Mark) -> Glyph:
    claim = mark.font_glyph.claim
    if is_text(claim):
        return mark.glyph
    return mark.glyph._replace(text=" ") if claim.isspace() else mark.glyph._replace(text=UNKNOWN, confidence=0.0)


def _for_ocr(specimens: Sequence[Specimen], runs: Sequence[Sequence[int]], stated: dict[int, Glyph | None]) -> set[int]:
    """Whole words, since OCR can't tell a shaped word's glyphs apart. Numbers and codes stay deciphered."""
    for_ocr: set[int] = set()
    for run in runs:
        word = [specimens[index] for index in run if index not in stated]
        if any(specimen.needs_ocr for specimen in word) and not _is_ours(word):
            for_ocr.update(run)
    return for_ocr


def _is_ours(word: Sequence[Specimen]) -> bool:
    distances = {s: float(s.likeness.placed.min()) if s.needs_ocr and s.likeness else 0.0 for s in word}
    telling = [s for s in word if s.meaning.text.isascii() and s.meaning.text.isalnum()]
    plain = [s for s in telling if family(s.meaning.text) not in STROKES and distances[s] < SURELY_OURS]
    return bool(plain) and max(distances.values()) < 2 * SURELY_OURS


def _not_doubling(layer: Sequence[Glyph], settled: Sequence[Glyph]) -> list[Glyph]:
    """Some programs lay invisible text over text that is real."""
    doubled = lie_within(layer, [glyph for glyph in settled if glyph.text != " "] if layer else [], 0)
    return [glyph for glyph, is_doubled in zip(layer, doubled, strict=True) if not is_doubled]
