"""TeX's `listings` gives each word a column for each of its letters, in any font, and spreads them evenly."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from clearcopy.layout.lines.chars import Char

# Ems that such a column is wide, in the fonts of each size.
COLUMN = (0.59, 0.69)
# Ems by which gaps or widths may differ and still be the same.
SAME_LENGTH = 0.012


def even_words(chars: Sequence[Char]) -> Iterator[Sequence[Char]]:
    """Three or more letters with even gaps between them."""
    for is_word, group in groupby(chars, lambda char: char.text.isalnum() and char.text.isascii()):
        run, start = list(group), 0
        gaps = [right.x0 - left.x1 for left, right in pairwise(run)] if is_word else []
        for at in range(1, len(gaps) + 1):
            if at == len(gaps) or abs(gaps[at] - gaps[start]) > 2 * SAME_LENGTH * run[0].size:
                if at - start > 1 and gaps[start] < run[0].size / 2:
                    yield run[start : at + 1]
                start = at


def length_of(word: Sequence[Char]) -> int:
    return sum(len(char.text) for char in word)


def column_width(word: Sequence[Char]) -> float:
    """Were there as much white at its two ends as between its letters."""
    gap = sum(right.x0 - left.x1 for left, right in pairwise(word)) / (len(word) - 1)
    return (word[-1].x1 - word[0].x0 + 2 * gap) / length_of(word)


def is_spread(chars: Sequence[Char]) -> bool:
    """Whether a row's words agree on a column's width, though each has a letter spacing of its own."""
    words = list(even_words(chars))
    if len(words) < 2 or 2 * sum(map(len, words)) < sum(char.text.isalnum() for char in chars):
        return False
    size = words[0][0].size
    usual = median(map(column_width, words))
    gaps = [word[1].x0 - word[0].x1 for word in words if abs(column_width(word) - usual) < SAME_LENGTH * size]
    is_even = COLUMN[0] < usual / size < COLUMN[1] and len(gaps) > max(1, 0.7 * len(words))
    return is_even and max(gaps) - min(gaps) > 2 * SAME_LENGTH * size


def starts_spread(chars: Sequence[Char]) -> bool:
    """A quick look at the first three."""
    if len(chars) < 3 or (gap := chars[1].x0 - chars[0].x1) < 2 * SAME_LENGTH * chars[0].size:
        return False
    return abs(chars[2].x0 - chars[1].x1 - gap) < SAME_LENGTH * chars[0].size
