"""Examines a page: gives every mark its text, and finds what is left for OCR."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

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
from clearcopy.repair.check.font import SAMPLE, WORTH_A_LOOK, try_font
from clearcopy.repair.check.picture import lines_to_read, sighting_of
from clearcopy.repair.claims import is_text
from clearcopy.repair.cover import lie_within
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

# The factor by which a font's glyphs must grow in number before it is tried again, and the most that a trial takes.
GROWN, MOST_TRIED = 1.5, 400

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
        unproven += _not_doubling([_as_claimed(mark) for mark in layer], settled)
        scan = is_scan(drawing, settled)
        areas = areas_to_read(drawing, settled, unreadable + unproven, self._file)
        diagnosis = verdicts.of_page(drawing, fonts, scan, bool(layer), bool(areas))
        refuted = frozenset(specimen.sign.font for specimen in set(specimens) if specimen.needs_ocr)
        return Examined(drawing, diagnosis, settled, unreadable, unproven, areas, scan, origins, refuted)

    def findings(self, font: int) -> Findings:
        return self._judge.findings[font]

    def _settle_fonts(self, drawing: Drawing, specimens: Sequence[Specimen], runs: Runs) -> list[FontDiagnosis]:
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
        return [
            verdicts.of_font(self.specimens.facts(font), findings[font], [s for s in drawn if s.sign.font == font])
            for font in fonts
        ]

    def _failing(self, fonts: Sequence[int], drawing: Drawing, specimens: Sequence[Specimen], runs: Runs) -> list[int]:
        """Puts the fonts' text to the check. One that passed is tried again only once it has many new glyphs."""
        findings = self._judge.findings
        due = {font for font in fonts if len(findings[font].fits) > GROWN * findings[font].tried_with}
        places: dict[int, list[int]] = defaultdict(list)
        for index, specimen in enumerate(specimens if due else ()):
            if specimen.sign.font in due and specimen.ink and not specimen.needs_ocr:
                places[specimen.sign.font].append(index)
        words: dict[int, list[str]] = defaultdict(list)
        for run in runs() if places else ():
            word = [specimens[index] for index in run]
            font = word[len(word) // 2].sign.font
            if len(words[font]) < SAMPLE and sum(s.sign.font != font or s.needs_ocr for s in word) <= len(word) // 4:
                words[font].append("".join([specimen.text for specimen in word]))
        look = partial(sighting_of, file=self._file, page=drawing.number)
        inked = cache(lambda: [_glyph(m, s) for m, s in zip(drawing.marks, specimens, strict=True) if s.ink])

        def lines(font: int) -> list[list[Glyph]]:
            return lines_to_read(inked(), font)

        failing = []
        for font, indices in places.items():
            found = findings[font]
            glyphs = [_glyph(drawing.marks[index], specimens[index]) for index in indices[:MOST_TRIED]]
            trial = try_font(drawing.number, glyphs, words[font], partial(lines, font), look, found.is_suspected)
            is_new = not found.has_failed(trial.rung)
            found.trials = [*(each for each in found.trials if not each.passed), trial]
            if not trial.passed and is_new:
                failing.append(font)
            elif len(glyphs) >= WORTH_A_LOOK or trial.sightings:
                found.tried_with = len(found.fits)
        return failing

    def _sorted_glyphs(
        self, drawing: Drawing, specimens: Sequence[Specimen], runs: Runs
    ) -> tuple[list[Glyph], list[Glyph], list[Glyph]]:
        """The settled, the unreadable and the unproven, as `Examined` has them."""
        glyphs = [_glyph(mark, specimen) for mark, specimen in zip(drawing.marks, specimens, strict=True)]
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


def _glyph(mark: Mark, specimen: Specimen) -> Glyph:
    _, source, confidence = specimen.meaning
    return Glyph(specimen.text, *mark.glyph[1:5], source, confidence, specimen.shape, *mark.glyph[8:])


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
