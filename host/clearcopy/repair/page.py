"""Examines a page: gives every mark its text, and finds what is left for OCR."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from clearcopy.diagnosis import FontDiagnosis
from clearcopy.model import DOUBTFUL_BELOW, Box, Glyph
from clearcopy.pdf.drawing import Drawing, Ink, Mark
from clearcopy.pdf.file import PdfFile
from clearcopy.progress import checkpoint, uninterrupted
from clearcopy.repair import verdicts
from clearcopy.repair.actual_text import stated_glyphs
from clearcopy.repair.advances import with_true_advances
from clearcopy.repair.areas import areas_to_read, is_scan, over_artwork
from clearcopy.repair.bitmaps.setting import Typesetter
from clearcopy.repair.check.page import trials_of
from clearcopy.repair.claims import is_foreign, is_text
from clearcopy.repair.cover import lie_within, split_words
from clearcopy.repair.decipher.page import decipher
from clearcopy.repair.decipher.vote import Letter, Word
from clearcopy.repair.examination import Examined
from clearcopy.repair.fonts import Findings, FontJudge
from clearcopy.repair.shapes.alphabet import family
from clearcopy.repair.specimens import UNKNOWN, Specimen, Specimens
from clearcopy.repair.words import offset, words_of

# Squared distance within which a glyph in a foreign font is surely one of our letters or digits.
SURELY_OURS = 0.7
# Plain strokes, rings and dots, which every script has.
STROKES = frozenset("lO-.'\"")


# A page's words, as indices of marks. Worked out only if something on it is broken.
Runs = Callable[[], Sequence[Sequence[int]]]


class Repairer:
    """Remembers a document's fonts from page to page."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self.specimens = Specimens(file)
        self._judge = FontJudge(self.specimens)
        self._typesetter = Typesetter(file, self.specimens)
        self._told: dict[Specimen, tuple[str, bool, bool]] = {}
        self._revised: set[str] = set()

    def take_revised(self) -> set[str]:
        """The shapes whose meaning has changed since a page was given it."""
        revised, self._revised = self._revised, set()
        return revised

    def ink_of(self, shape: str) -> Ink | None:
        return next((specimen.ink for specimen in self.specimens.by_sign.values() if specimen.shape == shape), None)

    def examine(self, drawing: Drawing) -> Examined:
        painted, layer = self._painted_and_layer(drawing)
        with uninterrupted():
            marks, origins = self._typesetter.reset(painted.marks)
        painted = replace(painted, marks=marks)
        specimens = self.specimens.collect(painted.marks)
        runs = cache(lambda: words_of(painted.marks, [specimen.ink is None for specimen in specimens]))
        fonts = self._settle_fonts(painted, specimens, runs)
        settled, unreadable, unproven = self._sorted_glyphs(painted, specimens, runs)
        settled, questioned = self._with_questioned_apart(settled, unreadable, fonts)
        unproven += _not_doubling([_as_claimed(mark) for mark in layer], settled)
        scan = is_scan(drawing, settled)
        areas = areas_to_read(drawing, settled, unreadable + unproven + questioned, self._file)
        diagnosis = verdicts.of_page(drawing, list(fonts.values()), scan, bool(layer), bool(areas))
        refuted = (
            frozenset(specimen.sign.font for specimen in specimens if specimen.needs_ocr) if unproven else frozenset()
        )
        return Examined(
            drawing, diagnosis, settled, unreadable, unproven, areas, scan, list(fonts), origins, questioned, refuted
        )

    def findings(self, font: int) -> Findings:
        return self._judge.findings[font]

    def _settle_fonts(self, drawing: Drawing, specimens: Sequence[Specimen], runs: Runs) -> dict[int, FontDiagnosis]:
        drawn = list(dict.fromkeys(specimens))
        fonts = list(dict.fromkeys(specimen.sign.font for specimen in drawn))
        words = cache(lambda: [_word(run, drawing.marks, specimens) for run in runs()])
        extracted, findings = self._extractor(drawing), self._judge.findings
        for font in fonts:
            checkpoint()
            with uninterrupted():
                self._judge.judge(font, extracted, words)
        with uninterrupted():
            decipher(drawn, self.specimens.by_font, findings, words)
            unchecked = fonts
            while unchecked := self._failing(unchecked, drawing, specimens, runs):
                for font in unchecked:
                    self._judge.try_next_rung(font, extracted, words)
                decipher(drawn, self.specimens.by_font, findings, words)
        self._note_revisions(fonts)
        return {
            font: verdicts.of_font(
                self.specimens.facts(font), findings[font], [s for s in drawn if s.sign.font == font]
            )
            for font in fonts
        }

    def _failing(self, fonts: Sequence[int], drawing: Drawing, specimens: Sequence[Specimen], runs: Runs) -> list[int]:
        """Puts the fonts' text to the check, and returns those that are to go to the next rung."""
        findings = self._judge.findings
        trials = trials_of({font for font in fonts if findings[font].is_due}, drawing, specimens, runs, self._file)
        counts = Counter(specimen.sign.font for specimen in specimens) if trials else Counter()
        return [font for font, trial in trials.items() if not findings[font].note(trial, counts[font])]

    def _sorted_glyphs(
        self, drawing: Drawing, specimens: Sequence[Specimen], runs: Runs
    ) -> tuple[list[Glyph], list[Glyph], list[Glyph]]:
        """The settled, the unreadable and the unproven, as `Examined` has them."""
        glyphs = [specimen.glyph_at(mark) for mark, specimen in zip(drawing.marks, specimens, strict=True)]
        stated = stated_glyphs(drawing, glyphs)
        for_ocr = _for_ocr(specimens, runs(), stated) if any(specimen.needs_ocr for specimen in specimens) else set()
        settled, unreadable, unproven = [], [], []
        for index, (glyph, specimen) in enumerate(zip(glyphs, specimens, strict=True)):
            if index not in for_ocr:
                if (kept := stated.get(index, glyph)) and kept.text:
                    settled.append(kept)
            elif self._judge.findings[specimen.sign.font].has_usable_claims:
                unproven.append(drawing.marks[index].glyph)
            else:
                unreadable.append(glyph._replace(text=UNKNOWN, confidence=0.0) if specimen.needs_ocr else glyph)
        return settled, unreadable, unproven

    def _with_questioned_apart(
        self, glyphs: list[Glyph], for_ocr: Sequence[Glyph], fonts: Iterable[int]
    ) -> tuple[list[Glyph], list[Glyph]]:
        """A font in a shaped script that lacks some text, or has some wrong, may have more wrong than shapes show."""
        fonts = {font for font in fonts if self._judge.findings[font].is_suspected}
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
        signs = {mark.sign for mark in drawing.marks if mark.painted}
        inked = {sign.font for sign in signs if self._file.ink(sign)}
        letters = Counter(sign.font for sign in signs if sign.font not in inked and is_text(sign.claim))
        blank_fonts = {font for font, count in letters.items() if count > 1}
        painted = [mark for mark in drawing.marks if mark.painted and mark.sign.font not in blank_fonts]
        layer = [mark for mark in drawing.marks if not mark.painted or mark.sign.font in blank_fonts]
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
            places = ((m.sign, m.glyph.origin.spot) for m in drawing.marks)
            return {sign: at[place] for sign, place in places if place in at}

        return lambda specimen: texts().get(specimen.sign, "")

    def _note_revisions(self, fonts: Sequence[int]) -> None:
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


def _word(run: Sequence[int], marks: Sequence[Mark], specimens: Sequence[Specimen]) -> Word:
    size = max(marks[index].glyph.style.size for index in run) or 1
    return [Letter(specimens[index], offset(marks[run[0]].glyph, marks[index].glyph).real / size) for index in run]


def _as_claimed(mark: Mark) -> Glyph:
    claim = mark.sign.claim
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
