"""Gives a meaning to glyphs that are in none of our alphabets, such as ideographs. Only OCR can speak for them."""

from clearcopy.model.glyphs import Source
from clearcopy.recover.claims import NEAR, is_private, is_text
from clearcopy.recover.shapes.alphabet import known_as
from clearcopy.recover.specimens import UNKNOWN, Meaning, Specimen

# The recogniser's confidence at which one reading of an ideograph is enough.
SURE_VOTE = 0.95


def is_ideographic(specimen: Specimen) -> bool:
    return specimen.is_square and bool(specimen.votes) and specimen.votes.most_common(1)[0][0] >= "\u3001"


def is_outside_alphabet(specimen: Specimen) -> bool:
    """Some ideographs and full-width signs look like ours, as 一 does like a dash. OCR knows them by their company."""
    return specimen.distance > 2 * NEAR or is_ideographic(specimen)


def voted_meaning(specimen: Specimen) -> Meaning:
    vote, count = specimen.votes.most_common(1)[0] if specimen.votes else ("", 0)
    claim, alone = specimen.font_glyph.claim, specimen.before == specimen.after == {None}
    if is_private(claim) and alone and not is_ideographic(specimen):
        return Meaning(claim, Source.LAYER)  # a symbol font's bullet or ornament
    # OCR names some letter for any blot, so its word counts only for a glyph that stands among others.
    if not (is_ideographic(specimen) or (not alone and (vote.isalnum() or count > 1))):
        may_be_right = is_private(claim) or (is_text(claim) and known_as(claim) is None)
        return Meaning(claim, Source.LAYER, 0.0) if may_be_right else Meaning(UNKNOWN, Source.DECIPHERED, 0.0)
    unanimous = count == specimen.votes.total()
    if is_ideographic(specimen):
        sure = specimen.surest_vote > SURE_VOTE and (unanimous or count > 1)
        return Meaning(vote, Source.DECIPHERED, 0.99 if sure and unanimous else 0.6 if sure else 0.4)
    is_listed = specimen.spellings.get(vote, 0) >= 1
    return Meaning(vote, Source.DECIPHERED, 0.6 if unanimous and (count > 2 or is_listed) else 0.4)
