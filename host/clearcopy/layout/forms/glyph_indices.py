"""From the chars that a finder works with to the glyphs that a hint names."""

from collections.abc import Iterable

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import Fragment


def indices_of(chars: Iterable[Char]) -> tuple[int, ...]:
    """In painted order, with the blanks beside them."""
    with_blanks = (each for char in chars for each in (char, char.blank_left, char.blank_right) if each)
    return tuple(sorted({index for char in with_blanks for index in char.indices}))


def chars_of(fragments: Iterable[Fragment]) -> list[Char]:
    return [char for fragment in fragments for char in fragment.chars]
