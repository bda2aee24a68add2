"""Climbs the ladder for each font: the text layer, the font's own tables, the other extractor, deciphering, OCR."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from clearcopy.model.glyphs import Source
from clearcopy.model.inspection import Trial
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.recover.check.font import WORTH_A_LOOK
from clearcopy.recover.decipher.vote import SpecimenWord
from clearcopy.recover.fonts import claims, font_kinds, symbols
from clearcopy.recover.fonts.claims import NEAR, Fit, fit_of, is_private, is_text
from clearcopy.recover.fonts.font_kinds import standing_alone
from clearcopy.recover.shapes.alphabet import family, script_of
from clearcopy.recover.specimens import UNKNOWN, Meaning, Specimen, Specimens

# The share of a source's claims that must fit their pictures before any of them is believed.
CREDIBLE = 0.85
# With more misfits than this a text layer is a cipher, and a claim that fits does so by chance.
CIPHER = 0.4
# Glyphs. So few claims from another script are checked one by one.
STRAYS = 3
# Glyphs. Fewer misfits than this are no pattern, as in a font of symbols.
PATTERN = 6
# The share of a font's glyphs, and their number, that must be in no alphabet of ours for it to be read by OCR.
FOREIGN, FEWEST_FOREIGN = 0.25, 5
# Ems. A blank glyph as wide as this is a space, whatever is claimed; a narrower one may finish a ligature.
SPACE = 0.1
# The factor by which a font's glyphs must grow in number before it is tried again.
GROWN = 1.5


@dataclass
class Findings:
    """What was found in one font so far."""

    fits: dict[Specimen, Fit] = field(default_factory=dict)
    is_cipher: bool = False
    is_ideographic: bool = False  # OCR reads each glyph once, wherever it stands
    is_foreign: bool = False  # OCR reads its words, since they are shaped or their script is not known
    # Overruled, if at all, only by a confident reading of the page's picture.
    has_usable_claims: bool = False
    suspects: set[Specimen] = field(default_factory=set)  # misfits that wait for OCR's word
    symbols: set[Specimen] = field(default_factory=set)
    trials: list[Trial] = field(default_factory=list)
    tried_with: int = 0  # how many specimens it had when it last passed with enough text to tell
    is_suspected: bool = False  # some of its claims in a script with no references look false

    @property
    def is_due(self) -> bool:
        """A font that passed is tried again only once it has many new glyphs."""
        return len(self.fits) > GROWN * self.tried_with

    def note(self, trial: Trial, glyphs: int) -> bool:
        """Whether the font stays on its rung: it passed, or this is what was left when the rung failed before."""
        stays = trial.passed or self.has_failed(trial.rung)
        self.trials = [each for each in self.trials if not each.passed] + [trial] * (trial.passed or not stays)
        if stays and (glyphs >= WORTH_A_LOOK or trial.sightings):
            self.tried_with = len(self.fits)
        return stays

    def has_failed(self, rung: Source) -> bool:
        return any(trial.rung is rung and not trial.passed for trial in self.trials)


class FontLadder:
    def __init__(self, specimens: Specimens) -> None:
        self._specimens = specimens
        self.findings: dict[int, Findings] = defaultdict(Findings)

    def judge(
        self, font: int, extracted: Callable[[Specimen], str], words: Callable[[], Sequence[SpecimenWord]]
    ) -> None:
        """Gives the font's new specimens a meaning, or opens them for deciphering, or sends them to OCR."""
        findings, specimens = self.findings[font], self._specimens.by_font[font]
        new = [specimen for specimen in specimens if specimen not in findings.fits]
        if not new:
            return
        facts = self._specimens.facts(font)
        if facts.embedded:
            self._specimens.measure(_worth_measuring({specimen: specimen.font_glyph.claim for specimen in specimens}))
        fits = findings.fits | {s: fit_of(s, s.font_glyph.claim) if s.ink else Fit.FITS for s in new}
        for specimen in new:
            specimen.meaning = _plain_meaning(specimen)
        inked = [specimen for specimen in new if specimen.ink]
        for specimen, meaning in self._symbols(inked, fits, facts.name, words).items():
            specimen.meaning = meaning
            findings.symbols.add(specimen)
            inked.remove(specimen)
        if facts.embedded or findings.is_cipher:
            self._climb(findings, fits, inked, extracted, words)
        else:
            # The viewer draws such a font from its claims, so there is no picture to check them by.
            for specimen in (specimen for specimen in inked if fits[specimen] is Fit.MISSING):
                if is_text(text := extracted(specimen)):
                    specimen.meaning = Meaning(text, Source.EXTRACTOR)
                elif not is_private(specimen.font_glyph.claim):
                    specimen.meaning = Meaning(UNKNOWN, Source.LAYER, 0.0)
        for specimen in specimens if findings.is_cipher else ():
            if not specimen.ink and specimen.advance < SPACE:
                specimen.meaning = Meaning("", Source.DECIPHERED)
        findings.fits = fits

    def try_next_rung(
        self, font: int, extracted: Callable[[Specimen], str], words: Callable[[], Sequence[SpecimenWord]]
    ) -> None:
        """After the font's last trial failed."""
        findings = self.findings[font]
        inked = [specimen for specimen in findings.fits if specimen.ink and specimen not in findings.symbols]
        for specimen in inked:
            specimen.meaning, specimen.claim_weight = Meaning(UNKNOWN, Source.LAYER, 0.0), 0.0
        findings.is_cipher = True
        self._specimens.measure(_worth_measuring({specimen: specimen.font_glyph.claim for specimen in inked}))
        self._climb(findings, findings.fits, inked, extracted, words)

    def _symbols(
        self, new: Sequence[Specimen], fits: dict[Specimen, Fit], name: str, words: Callable[[], Sequence[SpecimenWord]]
    ) -> dict[Specimen, Meaning]:
        coded = [
            s
            for s in new
            if len(s.font_glyph.claim) < 2 and (s.font_glyph.claim <= "\xff" or is_private(s.font_glyph.claim))
        ]
        if not symbols.is_symbol_font(name):
            unproven = [s for s in coded if fits[s] in (Fit.MISFITS, Fit.MISSING) and symbols.may_be_one(s)]
            return symbols.shaped_symbols(standing_alone(unproven, words())) if unproven else {}
        # Where such a font is not embedded, MuPDF draws its codes as letters.
        stand_ins = {s for s in coded if fits[s] is Fit.FITS and s.font_glyph.claim.isalnum()}
        named = {s: symbols.named_symbol(s, name, self._specimens.glyph_name(s), s not in stand_ins) for s in coded}
        found = {specimen: meaning for specimen, meaning in named.items() if meaning}
        found |= dict.fromkeys(stand_ins - found.keys(), Meaning(UNKNOWN, Source.FONT, 0.0))
        fits |= dict.fromkeys(coded, Fit.MISSING)
        return found | symbols.shaped_symbols([s for s in coded if s not in found and symbols.may_be_one(s)])

    def _climb(
        self,
        findings: Findings,
        fits: dict[Specimen, Fit],
        new: Sequence[Specimen],
        extracted: Callable[[Specimen], str],
        words: Callable[[], Sequence[SpecimenWord]],
    ) -> None:
        inked = [specimen for specimen in fits if specimen.ink and specimen not in findings.symbols]
        if findings.has_failed(Source.DECIPHERED):
            findings.has_usable_claims = False
            for specimen in new:
                specimen.meaning = Meaning(UNKNOWN, Source.LAYER, 0.0)
                specimen.needs_ocr, specimen.is_open = True, False
            return
        misfits = [specimen for specimen in inked if fits[specimen] is Fit.MISFITS]
        tested = sum(fits[specimen] in (Fit.FITS, Fit.MISFITS) for specimen in inked)
        foreign = {specimen: specimen.font_glyph.claim for specimen in inked if fits[specimen] is Fit.FOREIGN}
        was_cipher = findings.is_cipher
        if not was_cipher and len(misfits) >= PATTERN and len(misfits) > CIPHER * tested:
            findings.is_cipher = font_kinds.is_false_text(inked, words())
        if not findings.is_cipher and any(specimen in foreign for specimen in new):
            findings.is_cipher = claims.are_shuffled(foreign) or any(map(claims.is_miscast, foreign))
            is_shaped = sum(not specimen.is_square for specimen in foreign) > len(inked) / 2
            has_strays = any(script_of(specimen.font_glyph.claim) == "Latin" for specimen in misfits)
            findings.is_suspected = is_shaped and (has_strays or claims.are_partly_false(foreign))
        if findings.is_cipher:
            unsettled = list(new if was_cipher else inked)
        else:
            unsettled = [s for s in new if fits[s] is Fit.MISSING and not _is_visible_space(s, inked)]
            findings.suspects.update(specimen for specimen in new if fits[specimen] is Fit.MISFITS)
        for source, offer in ((Source.FONT, self._specimens.own_text), (Source.EXTRACTOR, extracted)):
            repeats_the_lie = findings.is_cipher and source is Source.EXTRACTOR
            if unsettled and not findings.has_failed(source) and not repeats_the_lie:
                unsettled = self._take_offers(unsettled, source, offer, findings.is_cipher)
        self._specimens.measure(unsettled)
        for specimen in _kashidas(unsettled, foreign.values()):
            specimen.meaning = Meaning("\u0640", Source.DECIPHERED)
            unsettled.remove(specimen)
        unknown_shapes = sum(s.distance > NEAR for s in {*unsettled, *(s for s in inked if s.needs_ocr)})
        if unknown_shapes >= max(FEWEST_FOREIGN, FOREIGN * len(inked)) or (unsettled and len(foreign) > len(inked) / 2):
            findings.is_ideographic = findings.is_ideographic or font_kinds.is_ideographic(unsettled, words())
            findings.is_foreign = not findings.is_ideographic and font_kinds.is_wordy(inked, words())
            if findings.is_foreign and not foreign:
                findings.is_foreign = not font_kinds.is_ornate_latin(inked, words())
        is_complete = all(fits[specimen] is not Fit.MISSING for specimen in inked)
        findings.has_usable_claims = is_complete and not findings.has_failed(Source.LAYER)
        for specimen in unsettled:
            specimen.needs_ocr = findings.is_foreign
            specimen.is_open = not findings.is_foreign or specimen.distance < NEAR
            findings.suspects.discard(specimen)

    def _take_offers(
        self, specimens: Sequence[Specimen], source: Source, offer: Callable[[Specimen], str], overruling: bool
    ) -> list[Specimen]:
        """Takes another source's word, if the pictures bear it out. Returns the specimens still unsettled."""
        offers = {specimen: text for specimen in specimens if is_text(text := offer(specimen))}
        if overruling and sum(text == specimen.font_glyph.claim for specimen, text in offers.items()) > len(offers) / 2:
            return list(specimens)  # it repeats the lie
        self._specimens.measure(_worth_measuring(offers))
        fits = {specimen: fit_of(specimen, text) for specimen, text in offers.items()}
        foreign = {specimen: text for specimen, text in offers.items() if fits[specimen] is Fit.FOREIGN}
        believed = [specimen for specimen in offers if fits[specimen] is Fit.FITS and _resembles_a_letter(specimen)]
        if foreign and not claims.are_shuffled(foreign):
            believed += foreign
        if len(believed) < CREDIBLE * len(offers):
            return list(specimens)
        for specimen in believed:
            specimen.meaning, specimen.is_open = Meaning(offers[specimen], source), False
        return [specimen for specimen in specimens if specimen.meaning.source is not source]


def _worth_measuring(claimed: Mapping[Specimen, str]) -> list[Specimen]:
    """Ideographs and the like are many, and our references say nothing about them. A stray one may be a false claim."""
    ours = [specimen for specimen, claim in claimed.items() if not claims.is_foreign(claim)]
    return list(claimed) if len(claimed) - len(ours) <= STRAYS else ours


def _resembles_a_letter(specimen: Specimen) -> bool:
    return specimen.distance < NEAR or specimen.advance > 0.9  # full-width punctuation has no references


def _plain_meaning(specimen: Specimen) -> Meaning:
    claim = specimen.font_glyph.claim
    if not specimen.ink:
        kept = specimen.advance < SPACE and is_text(claim)
        return Meaning(claim if kept or claim in ("\xa0", "\u202f", "\u3000") else " ", Source.LAYER)
    narrow = unicodedata.normalize("NFKC", claim)
    if "０" <= claim <= "ｚ" and narrow.isalnum() and specimen.advance < 0.8:
        return Meaning(narrow, Source.FONT)  # some typesetters map ordinary digits and letters to full-width ones
    return Meaning(claim, Source.LAYER)


def _is_visible_space(specimen: Specimen, font: Sequence[Specimen]) -> bool:
    """Some faces draw a mark for the space."""
    commonest = max(other.count for other in font)
    return specimen.font_glyph.claim == " " and specimen.count == commonest and len(font) > 2 * PATTERN


def _kashidas(specimens: Sequence[Specimen], claims: Iterable[str]) -> list[Specimen]:
    """The strokes that stretch a justified Arabic line often have no text."""
    arabic = any(script_of(claim) == "Arabic" for claim in claims)
    return [
        s
        for s in specimens
        if arabic and s.distance < NEAR and family(s.nearest) == "-" and s.ink and s.ink.top < EM_PIXELS / 5
    ]
