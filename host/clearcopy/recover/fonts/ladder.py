"""Climbs the ladder for each font: the text layer, the font's own tables, the other extractor, deciphering, OCR."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from clearcopy.language.scripts import script_of
from clearcopy.model.glyphs import Source
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.recover import claims
from clearcopy.recover.claims import NEAR, Fit, fit_of, is_private, is_text
from clearcopy.recover.fonts import font_kinds
from clearcopy.recover.fonts.findings import Findings, FontFault
from clearcopy.recover.fonts.maths.reading import maths_signs
from clearcopy.recover.fonts.other_sources import take_offers, worth_measuring
from clearcopy.recover.fonts.symbols import symbols_among
from clearcopy.recover.shapes.alphabet import family
from clearcopy.recover.specimens import UNKNOWN, Meaning, Specimen, Specimens, SpecimenWord

# With more misfits than this a text layer is a cipher, and a claim that fits does so by chance.
CIPHER = 0.4
# Glyphs. Fewer misfits than this are no pattern, as in a font of symbols.
PATTERN = 6
# The share of a font's glyphs, and their number, that must be in no alphabet of ours for it to be read by OCR.
FOREIGN, FEWEST_FOREIGN = 0.25, 5
# Ems. A blank glyph as wide as this is a space, whatever is claimed; a narrower one may finish a ligature.
SPACE = 0.1

NO_MEANING = Meaning(UNKNOWN, Source.LAYER, 0.0)


class PageEvidence(NamedTuple):
    """What the page at hand can tell about its fonts. Each is worked out only if it is asked for."""

    extracted: Callable[[Specimen], str]  # the other extractor's text
    words: Callable[[], Sequence[SpecimenWord]]


class FontLadder:
    def __init__(self, specimens: Specimens) -> None:
        self._specimens = specimens
        self.findings: dict[int, Findings] = defaultdict(Findings)

    def judge(self, font: int, page: PageEvidence) -> None:
        """Gives the font's new specimens a meaning, or opens them for deciphering, or sends them to OCR."""
        findings, specimens = self.findings[font], self._specimens.by_font[font]
        new = [specimen for specimen in specimens if specimen not in findings.fits]
        if not new:
            return
        facts = self._specimens.facts(font)
        signs = maths_signs([specimen for specimen in new if specimen.ink], facts.name, self._specimens)
        findings.maths.update(signs)
        if facts.embedded:
            self._measure([specimen for specimen in specimens if specimen not in findings.maths])
        fits = findings.fits | {s: fit_of(s, s.font_glyph.claim) if s.ink else Fit.FITS for s in new}
        for specimen in new:
            specimen.meaning = signs.get(specimen) or _plain_meaning(specimen)
        inked = [specimen for specimen in new if specimen.ink and specimen not in signs]
        for specimen, meaning in symbols_among(inked, fits, facts.name, self._specimens, page.words).items():
            specimen.meaning = meaning
            findings.symbols.add(specimen)
            inked.remove(specimen)
        if facts.embedded or findings.is_cipher:
            _Climb(findings, fits, self._specimens, page).take(inked)
        else:
            _fill_in_unembedded([specimen for specimen in inked if fits[specimen] is Fit.MISSING], page)
        if findings.is_cipher:
            _silence_narrow_blanks(specimens)
        findings.fits = fits  # last, so that the font is judged again if OCR failed on the way

    def try_next_rung(self, font: int, page: PageEvidence) -> None:
        """After the font's last trial failed."""
        findings = self.findings[font]
        letters = findings.letters_among(findings.fits)
        for specimen in letters:
            specimen.meaning, specimen.claim_weight = NO_MEANING, 0.0
        findings.lie = findings.lie or FontFault.FAILED_THE_CHECK
        self._measure(letters)
        _Climb(findings, findings.fits, self._specimens, page).take(letters)

    def _measure(self, specimens: Sequence[Specimen]) -> None:
        self._specimens.measure(worth_measuring({specimen: specimen.font_glyph.claim for specimen in specimens}))


class _Climb:
    """One font's way up the ladder, with the evidence of one page."""

    def __init__(
        self, findings: Findings, fits: Mapping[Specimen, Fit], specimens: Specimens, page: PageEvidence
    ) -> None:
        self._findings, self._fits, self._specimens, self._page = findings, fits, specimens, page
        self._letters = findings.letters_among(fits)
        self._misfits = self._with_fit(Fit.MISFITS)
        self._foreign = {specimen: specimen.font_glyph.claim for specimen in self._with_fit(Fit.FOREIGN)}

    def take(self, new: Sequence[Specimen]) -> None:
        findings = self._findings
        if findings.has_failed(Source.DECIPHERED):
            self._leave_to_ocr(new)
            return
        unsettled = self._after_other_sources(self._after_text_layer(new))
        self._specimens.measure(unsettled)
        for specimen in _kashidas(unsettled, self._foreign.values()):
            specimen.meaning = Meaning("\u0640", Source.DECIPHERED)
            unsettled.remove(specimen)
        if self._may_be_another_script(unsettled):
            self._name_its_writing(unsettled)
        findings.has_usable_claims = not self._with_fit(Fit.MISSING) and not findings.has_failed(Source.LAYER)
        for specimen in unsettled:
            specimen.needs_ocr = findings.is_foreign
            specimen.is_open = not findings.is_foreign or specimen.distance < NEAR
            findings.suspects.discard(specimen)

    def _with_fit(self, fit: Fit) -> list[Specimen]:
        return [specimen for specimen in self._letters if self._fits[specimen] is fit]

    def _leave_to_ocr(self, new: Sequence[Specimen]) -> None:
        self._findings.has_usable_claims = False
        for specimen in new:
            specimen.meaning, specimen.needs_ocr, specimen.is_open = NO_MEANING, True, False

    def _after_text_layer(self, new: Sequence[Specimen]) -> list[Specimen]:
        """The specimens whose text has to come from elsewhere."""
        findings = self._findings
        if findings.is_cipher:
            return list(new)
        findings.lie = self._lie_in_our_alphabets() or self._lie_in_another_script(new)
        if findings.is_cipher:
            return list(self._letters)
        findings.suspects.update(specimen for specimen in new if self._fits[specimen] is Fit.MISFITS)
        return [specimen for specimen in new if self._fits[specimen] is Fit.MISSING]

    def _lie_in_our_alphabets(self) -> FontFault | None:
        misfits = len(self._misfits)
        are_many = misfits >= PATTERN and misfits > CIPHER * (misfits + len(self._with_fit(Fit.FITS)))
        is_false = are_many and font_kinds.is_false_text(self._letters, self._page.words())
        return FontFault.FALSE_TEXT if is_false else None

    def _lie_in_another_script(self, new: Sequence[Specimen]) -> FontFault | None:
        """Also notes whether a part of its claims look false, which OCR then settles word by word."""
        foreign = self._foreign
        if foreign.keys().isdisjoint(new):
            return None
        is_shaped = sum(not specimen.is_square for specimen in foreign) > len(self._letters) / 2
        has_strays = any(script_of(specimen.font_glyph.claim) == "Latin" for specimen in self._misfits)
        self._findings.is_suspected = is_shaped and (has_strays or claims.are_partly_false(foreign))
        if claims.are_shuffled(foreign):
            return FontFault.SHUFFLED
        return FontFault.VOWEL_AS_LETTER if any(map(claims.is_miscast, foreign)) else None

    def _after_other_sources(self, unsettled: list[Specimen]) -> list[Specimen]:
        findings = self._findings
        offers = {Source.FONT: self._specimens.own_text, Source.EXTRACTOR: self._page.extracted}
        if findings.is_cipher:
            del offers[Source.EXTRACTOR]  # it would repeat the lie
        for source, offer in offers.items():
            if unsettled and not findings.has_failed(source):
                unsettled = take_offers(unsettled, source, offer, self._specimens, findings.is_cipher)
        return unsettled

    def _may_be_another_script(self, unsettled: Sequence[Specimen]) -> bool:
        letters = self._letters
        unknown_shapes = sum(s.distance > NEAR for s in {*unsettled, *(s for s in letters if s.needs_ocr)})
        is_claimed_so = bool(unsettled) and len(self._foreign) > len(letters) / 2
        return is_claimed_so or unknown_shapes >= max(FEWEST_FOREIGN, FOREIGN * len(letters))

    def _name_its_writing(self, unsettled: Sequence[Specimen]) -> None:
        findings, words = self._findings, self._page.words()
        findings.is_ideographic = findings.is_ideographic or font_kinds.is_ideographic(unsettled, words)
        findings.is_foreign = not findings.is_ideographic and font_kinds.is_wordy(self._letters, words)
        if findings.is_foreign and not self._foreign:
            findings.is_foreign = not font_kinds.is_ornate_latin(self._letters, words)


def _fill_in_unembedded(textless: Iterable[Specimen], page: PageEvidence) -> None:
    """The viewer draws such a font from its claims, so there is no picture to check them by."""
    for specimen in textless:
        if is_text(text := page.extracted(specimen)):
            specimen.meaning = Meaning(text, Source.EXTRACTOR)
        elif not is_private(specimen.font_glyph.claim):
            specimen.meaning = NO_MEANING


def _silence_narrow_blanks(cipher: Iterable[Specimen]) -> None:
    for specimen in cipher:
        if not specimen.ink and specimen.advance < SPACE:
            specimen.meaning = Meaning("", Source.DECIPHERED)


def _plain_meaning(specimen: Specimen) -> Meaning:
    claim = specimen.font_glyph.claim
    if not specimen.ink:
        kept = specimen.advance < SPACE and is_text(claim)
        return Meaning(claim if kept or claim in ("\xa0", "\u202f", "\u3000") else " ", Source.LAYER)
    return Meaning(claim, Source.LAYER)


def _kashidas(specimens: Sequence[Specimen], claims: Iterable[str]) -> list[Specimen]:
    """The strokes that stretch a justified Arabic line often have no text."""
    arabic = any(script_of(claim) == "Arabic" for claim in claims)
    return [
        s
        for s in specimens
        if arabic and s.distance < NEAR and family(s.nearest) == "-" and s.ink and s.ink.top < EM_PIXELS / 5
    ]
