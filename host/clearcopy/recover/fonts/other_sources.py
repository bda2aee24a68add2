"""Takes text for a font's glyphs from its own tables or from the other extractor, if their shapes bear it out."""

from collections.abc import Callable, Mapping, Sequence

from clearcopy.model.glyphs import Source
from clearcopy.recover import claims
from clearcopy.recover.claims import NEAR, Fit, fit_of, is_text
from clearcopy.recover.specimens import Meaning, Specimen, Specimens

# The share of a source's claims that must fit their pictures before any of them is believed.
CREDIBLE = 0.85
# Glyphs. So few claims from another script are checked one by one.
STRAYS = 3


def take_offers(
    unsettled: Sequence[Specimen], source: Source, offer: Callable[[Specimen], str], known: Specimens, is_cipher: bool
) -> list[Specimen]:
    """Returns the specimens that are still unsettled."""
    offers = {specimen: text for specimen in unsettled if is_text(text := offer(specimen))}
    if is_cipher and sum(text == specimen.font_glyph.claim for specimen, text in offers.items()) > len(offers) / 2:
        return list(unsettled)  # it repeats the lie
    known.measure(worth_measuring(offers))
    believed = _believable(offers)
    if len(believed) < CREDIBLE * len(offers):
        return list(unsettled)
    for specimen in believed:
        specimen.meaning, specimen.is_open = Meaning(offers[specimen], source), False
    return [specimen for specimen in unsettled if specimen.meaning.source is not source]


def _believable(offers: Mapping[Specimen, str]) -> list[Specimen]:
    fits = {specimen: fit_of(specimen, text) for specimen, text in offers.items()}
    foreign = {specimen: text for specimen, text in offers.items() if fits[specimen] is Fit.FOREIGN}
    ours = [specimen for specimen in offers if fits[specimen] is Fit.FITS and _resembles_a_letter(specimen)]
    return [*ours, *foreign] if foreign and not claims.are_shuffled(foreign) else ours


def worth_measuring(claimed: Mapping[Specimen, str]) -> list[Specimen]:
    """Ideographs and the like are many, and our references say nothing about them. A stray one may be a false claim."""
    ours = [specimen for specimen, claim in claimed.items() if not claims.is_foreign(claim)]
    return list(claimed) if len(claimed) - len(ours) <= STRAYS else ours


def _resembles_a_letter(specimen: Specimen) -> bool:
    return specimen.distance < NEAR or specimen.advance > 0.9  # full-width punctuation has no references
