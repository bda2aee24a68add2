"""Puts spaces where a reader sees them, whether or not the PDF paints blank glyphs there."""

from itertools import pairwise

from clearcopy.language.characters import RIGHT_TO_LEFT, is_ideographic
from clearcopy.layout.lines.chars import Char

# All in ems, beyond the line's letter spacing.
# Kerning stays below this, and TeX's thin space is above it.
PLAIN_SPACE = 0.125
# In a line that paints its spaces, it takes more to make one where none is painted.
UNPAINTED_SPACE = 0.16
# No gap below this is a space, however tight the line.
TIGHTEST_SPACE = 0.045
# A painted blank that makes less room than this can't be seen.
VISIBLE_BLANK = 0.025
# Justified ideographs drift apart, and typesetters add a quarter em between them and Latin letters.
IDEOGRAPHIC_SPACE, MIXED_SPACE = 0.8, 0.4
# Letter spacing below this needs no allowance; beyond the second figure, letters stand alone.
SLIGHT_TRACKING, WIDEST_TRACKING = 0.04, 1.0
# Letters this close were set with no letter spacing at all.
TOUCHING = 0.005
# A superscript stands at least this far above the subscript that it follows.
STACKED = 0.5
# Even gaps between letters that it takes to tell letter spacing from one-letter words.
FEWEST_TRACKED = 3


def with_spaces(rows: list[list[Char]]) -> list[list[Char]]:
    """The rows are one region's, each from left to right. One too short to show its letter spacing takes the last's."""
    spaced = []
    usual = 0.0
    for chars in rows:
        gaps = _gaps(chars)
        shown = _usual_gap(chars, gaps)
        is_alike = bool(gaps) and abs(min(gaps) - usual) < SLIGHT_TRACKING / 2
        usual = shown if shown is not None else usual if is_alike else 0.0
        spaced.append(_spaced(chars, gaps, _tracking(chars, gaps, usual)))
    return spaced


def _spaced(chars: list[Char], gaps: list[float], tracking: list[float]) -> list[Char]:
    beyond = [gap - allowance for gap, allowance in zip(gaps, tracking, strict=True)]
    narrowest = _narrowest_space(chars, beyond)
    spaced = chars[:1]
    for left, right, white, gap in zip(chars, chars[1:], gaps, beyond, strict=False):
        blank = left.blank_right or right.blank_left
        if blank and _is_visible(blank, left, right, gap):
            spaced.append(Char(" ", left.x1, right.x0, left.y, left.size, blank.index, blank.glyph))
        elif (gap > narrowest and white > TIGHTEST_SPACE and gap > _script_space(left, right)) or (
            right.glyph.text[0] in " \xa0" and right.text[0].isalnum() and not RIGHT_TO_LEFT.match(right.text)
        ):  # a replacement text may hold the space before its letter
            spaced.append(Char(" ", left.x1, right.x0, left.y, left.size, -1, left.glyph))
        spaced.append(right)
    return spaced


def _gaps(chars: list[Char]) -> list[float]:
    gaps = []
    reached = chars[0].x1
    for left, right in pairwise(chars):
        gap = (right.x0 - reached) / (left.size if left.size > right.size else right.size)
        if gap < -1 and right.y > left.y - STACKED * left.size:  # overprinted by another text
            gap, reached = 1, right.x1
        gaps.append(gap)
        if right.x1 > reached or (right.size >= left.size and gap > -1):
            reached = right.x1
    return gaps


def _tracking(chars: list[Char], gaps: list[float], usual: float) -> list[float]:
    """The letter spacing at each gap: the line's, or that of one spaced-out stretch in it."""
    tracking = [usual] * len(gaps)
    if usual > SLIGHT_TRACKING:
        return tracking
    start = 0
    for end, gap in enumerate([*gaps, 0.0]):
        if not usual + SLIGHT_TRACKING < gap < WIDEST_TRACKING:
            if end - start > FEWEST_TRACKED and _is_one_style(chars[start : end + 1]):
                tracking[start:end] = [_usual_gap(chars[start : end + 1], gaps[start:end]) or usual] * (end - start)
            start = end + 1
    return tracking


def _is_one_style(chars: list[Char]) -> bool:
    """A formula, whose letters also stand apart, changes font at every operator. Small capitals may have their capitals
    in another font or size.
    """
    inner = chars[1:-1]
    if len(inner) > FEWEST_TRACKED and all(char.text.isalpha() and not char.glyph.style.italic for char in inner):
        return len({char.glyph.style for char in inner if not char.text.isupper()}) <= 1
    return len({char.glyph.style for char in inner}) == 1


def _usual_gap(chars: list[Char], gaps: list[float]) -> float | None:
    if 2 * sum([-TOUCHING < gap < TOUCHING for gap in gaps]) > max(len(gaps), FEWEST_TRACKED):
        return 0.0
    inner = sorted(
        gap
        for left, right, gap in zip(chars, chars[1:], gaps, strict=False)
        if not left.blank_right and left.text.isalnum() and right.text.isalnum() and len(left.text) <= 2
    )
    if len(inner) < FEWEST_TRACKED:
        return None
    usual = inner[len(inner) // 3]
    if usual <= SLIGHT_TRACKING:
        return usual
    even = sum(abs(gap - usual) < SLIGHT_TRACKING for gap in inner)
    has_letters = sum(char.text.isalpha() for char in chars) > FEWEST_TRACKED  # "1 2 3 4 5" is no word
    is_tracked = has_letters and usual < WIDEST_TRACKING and even >= FEWEST_TRACKED
    return usual if is_tracked and 4 * len(inner) >= len(gaps) else None


def _narrowest_space(chars: list[Char], gaps: list[float]) -> float:
    """In a tight line, a little over half of its usual word gap."""
    wide = [(gap, left) for gap, left in zip(gaps, chars, strict=False) if gap > TIGHTEST_SPACE]
    if 2 * sum(bool(left.blank_right) for _, left in wide) > len(wide):
        return UNPAINTED_SPACE
    widths = sorted(gap for gap, _ in wide)
    usual = widths[len(widths) // 2] if len(widths) > 1 else 1.0
    is_even = 2 * sum(abs(gap - usual) < usual / 10 for gap in widths) > len(widths)
    if not is_even or (usual < PLAIN_SPACE and _are_slips(wide, gaps)):
        return PLAIN_SPACE
    return max(min(0.6 * usual, PLAIN_SPACE), TIGHTEST_SPACE)


def _are_slips(wide: list[tuple[float, Char]], gaps: list[float]) -> bool:
    """Letters placed on a screen's pixels stand unevenly, and a wrong width leaves a gap behind one letter."""
    is_uneven = 2 * sum(TOUCHING < abs(gap) < TIGHTEST_SPACE for gap in gaps) > len(gaps) - len(wide)
    has_real_spaces = any(left.blank_right and gap > UNPAINTED_SPACE for gap, left in wide)
    in_a_row = sum(min(pair) > TIGHTEST_SPACE and max(pair) < PLAIN_SPACE for pair in pairwise(gaps))
    is_letter_spacing = 2 * in_a_row > sum(gap < PLAIN_SPACE for gap, _ in wide)
    return is_uneven or is_letter_spacing or has_real_spaces or len({left.text for _, left in wide}) == 1


def _is_visible(blank: Char, left: Char, right: Char, gap: float) -> bool:
    if gap > VISIBLE_BLANK:
        return True
    # Where a font's widths are wrong or words touch, it is enough that the next letter starts after the blank.
    return blank.x1 > blank.x0 and left.centre < blank.x0 and blank.centre < right.x0 - VISIBLE_BLANK * left.size


def _script_space(left: Char, right: Char) -> float:
    ideographs = is_ideographic(left.text[-1]) + is_ideographic(right.text)
    return (0.0, MIXED_SPACE, IDEOGRAPHIC_SPACE)[ideographs]
