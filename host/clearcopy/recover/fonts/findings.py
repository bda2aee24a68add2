"""What is known about one font as a whole."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from clearcopy.model.glyphs import Source
from clearcopy.model.inspection import Trial
from clearcopy.model.reasons import Reason
from clearcopy.recover.check.font import WORTH_A_LOOK
from clearcopy.recover.claims import Fit
from clearcopy.recover.specimens import Specimen

# The factor by which a font's glyphs must grow in number before it is tried again.
GROWN = 1.5


class FontFault(Reason):
    """Is this font broken?"""

    SOUND = False, "Its text matches its glyphs' shapes."
    NOT_EMBEDDED = False, "It is not embedded, so it shows its text."
    FALSE_TEXT = True, "Many of its glyphs don't look like the text that it claims for them."
    SHUFFLED = True, "Its glyphs look no more like their own text than like each other's."
    VOWEL_AS_LETTER = True, "It claims that a vowel sign is a letter."
    FAILED_THE_CHECK = True, "Its text failed the check against the page's picture."
    MISSING_TEXT = True, "Some of its glyphs have no text."
    SYMBOLS = True, "It draws symbols at the codes of other characters."
    SOME_WRONG = True, "A few of its glyphs have the wrong text."


@dataclass
class Findings:
    """What was found in one font so far."""

    fits: dict[Specimen, Fit] = field(default_factory=dict)
    lie: FontFault | None = None  # why none of its claims is believed
    is_ideographic: bool = False  # OCR reads each glyph once, wherever it stands
    is_foreign: bool = False  # OCR reads its words, since they are shaped or their script is not known
    # Overruled, if at all, only by a confident reading of the page's picture.
    has_usable_claims: bool = False
    suspects: set[Specimen] = field(default_factory=set)  # misfits that wait for OCR's word
    symbols: set[Specimen] = field(default_factory=set)
    maths: set[Specimen] = field(default_factory=set)  # settled as the signs of a maths font
    trials: list[Trial] = field(default_factory=list)
    tried_with: int = 0  # how many specimens it had when it last passed with enough text to tell
    is_suspected: bool = False  # some of its claims in a script with no references look false

    @property
    def is_cipher(self) -> bool:
        return self.lie is not None

    def letters_among(self, specimens: Iterable[Specimen]) -> list[Specimen]:
        """Those that are neither blank nor symbols."""
        return [
            specimen
            for specimen in specimens
            if specimen.ink and specimen not in self.symbols and specimen not in self.maths
        ]

    @property
    def is_due(self) -> bool:
        """A font that passed is tried again only once it has many new glyphs. Maths makes no words to try."""
        is_maths = bool(self.maths) and 2 * len(self.maths) >= sum(bool(specimen.ink) for specimen in self.fits)
        return len(self.fits) > GROWN * self.tried_with and not is_maths

    def note(self, trial: Trial, glyphs: int) -> bool:
        """Whether the font stays on its rung: it passed, or this is what was left when the rung failed before."""
        stays = trial.passed or self.has_failed(trial.rung)
        self.trials = [each for each in self.trials if not each.passed] + [trial] * (trial.passed or not stays)
        if stays and (glyphs >= WORTH_A_LOOK or trial.sightings):
            self.tried_with = len(self.fits)
        return stays

    def has_failed(self, rung: Source) -> bool:
        return any(trial.rung is rung and not trial.passed for trial in self.trials)
