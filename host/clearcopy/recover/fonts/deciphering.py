"""Deciphers the open and the suspect glyphs that one page draws."""

from collections.abc import Callable, Mapping, Sequence

from clearcopy.language.scripts import script_of
from clearcopy.model.glyphs import Source
from clearcopy.recover.claims import NEAR, Fit, is_foreign
from clearcopy.recover.decipher.context import meet_neighbours
from clearcopy.recover.decipher.outside_alphabet import is_outside_alphabet
from clearcopy.recover.decipher.solver import SURE, UNFAMILIAR, WELL_SPELLED, solve
from clearcopy.recover.decipher.spelling import note_spellings
from clearcopy.recover.decipher.vote import MOST_POLLS, poll
from clearcopy.recover.fonts.findings import Findings
from clearcopy.recover.fonts.symbols import ORNAMENTS
from clearcopy.recover.shapes.alphabet import INDEX, family, known_as
from clearcopy.recover.specimens import Meaning, Specimen, SpecimenWord

# Squared distances. A shape this near to one entry, and this far from its claim, needs no second witness.
PLAIN, ABSURD = 0.4, 2.5
# Nats for the claims of a font that was caught lying about other glyphs.
TARNISHED_CLAIM = 4.0
# Letters of one script that show a font to be written in it.
AN_ALPHABET = 12


def decipher(
    drawn: Sequence[Specimen],
    fonts: Mapping[int, Sequence[Specimen]],
    findings: Mapping[int, Findings],
    words: Callable[[], Sequence[SpecimenWord]],
) -> None:
    """`drawn` is each of the page's specimens once."""
    if suspects := [specimen for specimen in drawn if specimen in findings[specimen.font_glyph.font].suspects]:
        _try_suspects(suspects, fonts, findings, words())
    unsure = [s for s in drawn if s.is_open and (not _company(s) or s.meaning.confidence < SURE)]
    if not unsure:
        return
    company = {specimen: _company(specimen) for specimen in unsure}
    for word in words():
        meet_neighbours([letter.specimen for letter in word])
    unsure = [
        s for s in unsure if s.meaning.source is not Source.DECIPHERED or _company(s) > company[s] or _ocr_could_help(s)
    ]
    puzzles = [fonts[font] for font in sorted({specimen.font_glyph.font for specimen in drawn})]
    solve(puzzles, unsure)
    solve(puzzles, note_spellings(unsure, words()))
    for _ in range(2):  # ideographs are read once, and again only if that left doubt
        if asked := [specimen for specimen in unsure if _ocr_could_help(specimen)]:
            poll(asked, words())
            solve(puzzles, asked)
            solve(puzzles, note_spellings(asked, words(), afresh=True))
        unsure = [specimen for specimen in asked if specimen.is_square]


def _company(specimen: Specimen) -> int:
    return len(specimen.before) + len(specimen.after)


def _ocr_could_help(specimen: Specimen) -> bool:
    if specimen.needs_ocr or specimen.polls >= MOST_POLLS or specimen.votes.total() >= MOST_POLLS:
        return False
    is_spelled = specimen.spellings.get(specimen.meaning.text, 0) >= WELL_SPELLED
    unfamiliar = not (specimen.votes or is_spelled) and (
        specimen.misplacement > UNFAMILIAR / 2 or _is_among_ideographs(specimen)
    )
    return unfamiliar or specimen.meaning.confidence < SURE


def _is_among_ideographs(specimen: Specimen) -> bool:
    return specimen.is_square and any(fellow.is_square and is_outside_alphabet(fellow) for fellow in specimen.fellows)


def _try_suspects(
    suspects: Sequence[Specimen],
    fonts: Mapping[int, Sequence[Specimen]],
    findings: Mapping[int, Findings],
    words: Sequence[SpecimenWord],
) -> None:
    """A text layer is overruled only where the shape and OCR both speak against it."""
    for specimen in suspects:
        specimen.meaning = Meaning(specimen.nearest, Source.DECIPHERED)  # for the vote to line its reading up by
    poll(suspects, words)
    for specimen in suspects:
        specimen.meaning = Meaning(specimen.font_glyph.claim, Source.LAYER)
    for specimen in suspects:
        found = findings[specimen.font_glyph.font]
        found.suspects.remove(specimen)
        if _is_a_style(specimen, found):
            continue
        specimen.is_open = _is_convicted(specimen)
        if not specimen.is_open and _is_disputed(specimen):
            specimen.meaning = specimen.meaning._replace(confidence=0.4)
    for font in {specimen.font_glyph.font for specimen in suspects}:
        # Letters that were swapped among themselves may hide behind look-alikes.
        if sum(s.is_open and s.font_glyph.claim.isalpha() and s.nearest.isalpha() for s in fonts[font]) >= 3:
            for specimen in fonts[font]:
                if specimen.likeness and not specimen.is_open and known_as(specimen.font_glyph.claim):
                    specimen.is_open = True
                    specimen.claim_weight = TARNISHED_CLAIM * (findings[font].fits[specimen] is Fit.FITS)


def _support(specimen: Specimen, text: str) -> int:
    wanted = family(known_as(text) or text).lower()
    return sum(count for vote, count in specimen.votes.items() if family(known_as(vote) or vote).lower() == wanted)


def _is_absurd(specimen: Specimen) -> bool:
    assert specimen.likeness
    entry = known_as(specimen.font_glyph.claim)
    misfit = specimen.likeness.shape[INDEX[entry]] - specimen.distance if entry else ABSURD
    return bool(misfit >= ABSURD)


def _is_a_style(specimen: Specimen, findings: Findings) -> bool:
    """In a font of Latin letters, an a that looks like an α is an a."""
    script = script_of(specimen.font_glyph.claim)
    if not script or script_of(specimen.nearest) in ("", script):
        return False
    own = sum(fit is Fit.FITS and script_of(other.font_glyph.claim) == script for other, fit in findings.fits.items())
    return own >= AN_ALPHABET and own > 3 * sum(fit is Fit.MISFITS for fit in findings.fits.values())


def _is_convicted(specimen: Specimen) -> bool:
    nearest, for_claim = specimen.nearest, _support(specimen, specimen.font_glyph.claim)
    if nearest in ORNAMENTS:
        return is_foreign(specimen.font_glyph.claim) and not for_claim
    if family(nearest).lower() == family(specimen.font_glyph.claim).lower():
        return False
    if _support(specimen, nearest) > for_claim and specimen.distance < UNFAMILIAR:
        return True
    if for_claim or not _is_absurd(specimen):
        return False
    ligature = any(count > 1 and len(vote) > 1 and vote.isalpha() for vote, count in specimen.votes.items())
    among_letters = specimen.nearest.isalpha() and not specimen.font_glyph.claim.isalpha() and bool(specimen.votes)
    return ligature or specimen.distance < PLAIN or (among_letters and specimen.distance < NEAR)


def _is_disputed(specimen: Specimen) -> bool:
    """Not proved wrong, but the user should look."""
    return (
        specimen.distance < UNFAMILIAR
        and specimen.nearest.isalnum()
        and not _support(specimen, specimen.font_glyph.claim)
        and (_is_absurd(specimen) or specimen.distance < PLAIN)
    )
