"""Judges the text that a font's glyphs were given: by its doubts, by its words, and by the page's picture."""

from collections import Counter
from collections.abc import Callable, Sequence

from clearcopy.language.plausibility import Wording, wording_of
from clearcopy.model.glyphs import Glyph, Source, doubtful_share
from clearcopy.model.inspection import Sighting, Trial

# Shares of a font's words that are spelled as words, and of its letters that are common ones. Below either, it is
# suspected. Sound prose has over 0.85 and, but for some Polish, 0.6.
WORDY, COMMON = 0.55, 0.57
# Shares of doubtful glyphs from which a font is suspected, and from which it fails unless the picture bears it out.
SOME_DOUBT, MUCH_DOUBT = 0.1, 0.35
# Glyphs. A recovered font with this many on a page is looked at though nothing speaks against it.
WORTH_A_LOOK = 60
# Agreement with the picture. Below the first, recovered text fails. A text layer must be plainly wrong to fail.
RECOVERED_AGREES, LAYER_AGREES = 0.85, 0.62
# Lines that are read before a font is failed, since one may be smudged, struck through or a formula.
MOST_LINES = 2


def try_font(
    page: int,
    glyphs: Sequence[Glyph],
    words: Sequence[str],
    lines_to_read: Callable[[], Sequence[Sequence[Glyph]]],
    look: Callable[[Sequence[Glyph]], Sighting | None],
) -> Trial:
    """`glyphs` are the font's on this page, without blanks."""
    sources = Counter(glyph.source for glyph in glyphs)
    rung = sources.most_common(1)[0][0]
    doubtful, wording = doubtful_share(glyphs), wording_of(words)

    def trial(passed: bool, reason: str, sightings: Sequence[Sighting] = ()) -> Trial:
        return Trial(page, rung, passed, reason, doubtful, wording.word_share, tuple(sightings))

    has_words = wording.word_share >= WORDY and wording.common_share >= COMMON
    is_recovered = len(glyphs) - sources[Source.LAYER] >= WORTH_A_LOOK
    if has_words and doubtful < SOME_DOUBT and not is_recovered:
        return trial(True, "It has few doubts, and nothing speaks against its words.")
    enough = LAYER_AGREES if rung is Source.LAYER else RECOVERED_AGREES
    lines, sightings = lines_to_read()[:MOST_LINES], []
    for line in lines:
        if (sighting := look(line)) and _is_credible(sighting, wording if has_words else None):
            sightings.append(sighting)
            if sighting.agreement >= enough:
                return trial(True, "A line that was read from the picture agrees.", sightings)
    if sightings and (len(sightings) == len(lines) or not has_words):
        return trial(False, "The picture shows other text.", sightings)
    if rung is not Source.LAYER and wording.words + wording.others and (doubtful > MUCH_DOUBT and lines):
        return trial(False, "Too many of its glyphs are unknown or doubtful.", sightings)
    if rung is not Source.LAYER and lines and wording.word_share < WORDY / 2:
        return trial(False, "It makes no words.", sightings)
    return trial(True, "The picture says nothing sure against it.", sightings)


def _is_credible(sighting: Sighting, ours: Wording | None) -> bool:
    """OCR can fail too. Nonsense from it doesn't count against text that makes words."""
    seen = wording_of(sighting.seen.split())
    return not ours or not ours.words or sighting.agreement >= RECOVERED_AGREES or seen.words >= seen.others
