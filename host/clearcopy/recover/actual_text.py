"""Applies ActualText: the text that a PDF states for a run of glyphs, as for ligatures and reordered vowels."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from clearcopy.language.scripts import script_of
from clearcopy.model.glyphs import Glyph, Source
from clearcopy.pdf.drawing import Drawing
from clearcopy.recover.claims import ALPHABETS, is_text
from clearcopy.recover.words import offset

# Glyphs. A longer span is a sentence or a formula, which could no longer be selected in part.
LONGEST_SPAN = 24


def stated_glyphs(drawing: Drawing, glyphs: Sequence[Glyph]) -> dict[int, Glyph | None]:
    """The marks that a statement settles: the first of a span gets all of its text, and the others go."""
    stated: dict[int, Glyph | None] = {}
    for span, group in groupby(range(len(glyphs)) if drawing.actual_texts else (), lambda i: drawing.marks[i].span):
        indices = list(group)
        text = drawing.actual_texts[span] if span >= 0 else ""
        if not glyphs[indices[0]].text.strip() and _repeats_a_neighbour(text, drawing, indices):
            continue
        if is_text(text) and len(indices) <= LONGEST_SPAN and _tells_more(text, [glyphs[i] for i in indices]):
            steps = [offset(glyphs[indices[0]], glyphs[index]) for index in indices]
            if all(abs(step.imag) < glyphs[indices[0]].style.size * 0.8 for step in steps):
                stated |= dict.fromkeys(indices) | {indices[0]: _joined(text, [glyphs[i] for i in indices], steps)}
    return stated


def _repeats_a_neighbour(text: str, drawing: Drawing, indices: Sequence[int]) -> bool:
    """InDesign states a bullet's code once more, for the blank beside it."""
    beside = drawing.marks[max(indices[0] - 1, 0) : indices[-1] + 2]
    return len(indices) == 1 and bool(text.strip()) and any(m.span < 0 and m.font_glyph.claim == text for m in beside)


def _tells_more(text: str, glyphs: Sequence[Glyph]) -> bool:
    """Where the glyphs are plain letters that say something else, the page is what the user sees."""
    shown = "".join(glyph.text for glyph in glyphs)
    if any(script_of(character) not in ALPHABETS or unicodedata.combining(character) for character in text):
        return True
    if not is_text(shown) or any(glyph.confidence < 0.5 for glyph in glyphs):
        return True
    return shown != text and _bare(shown) == _bare(text)


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def _joined(text: str, glyphs: Sequence[Glyph], steps: Sequence[complex]) -> Glyph:
    # Accents have no advance, and may lie off the baseline.
    placed = [(step.real, glyph) for step, glyph in zip(steps, glyphs, strict=True) if glyph.advance] or [
        (0, glyphs[0])
    ]
    start, first = min(placed, key=lambda pair: pair[0])
    advance = max(along + glyph.advance for along, glyph in placed) - start
    return first._replace(text=text, advance=advance, source=Source.LAYER, confidence=1.0, shape="")
