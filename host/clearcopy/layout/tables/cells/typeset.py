"""How a table is set: its text as arrays, and what is drawn among it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clearcopy.layout.tables.cells.judges import ABSENT, Booleans, Clues, Floats, Ints
from clearcopy.layout.tables.cells.traits import TRAITS, traits_of
from clearcopy.layout.tables.phrases import Phrase, PhraseLine, box_of, phrase_lines
from clearcopy.layout.tables.rules import Rules
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Source


@dataclass(frozen=True)
class Typeset:
    sheet: Sheet
    phrases: list[Phrase]

    @cached_property
    def box(self) -> Box:
        return box_of(self.phrases)

    @cached_property
    def em(self) -> float:
        return float(np.median([phrase.size for phrase in self.phrases]))

    @cached_property
    def rules(self) -> Rules:
        """The inner ones."""
        return self.sheet.rules.within(self.box)

    @cached_property
    def shading(self) -> list[Box]:
        return [fill for fill in self.sheet.shading if fill.overlap(self.box).area]

    @cached_property
    def words(self) -> list[PhraseLine]:
        return [[word for phrase in line for word in phrase.as_words()] for line in phrase_lines(self.phrases)]

    @cached_property
    def is_scan(self) -> bool:
        return any(phrase.chars[0].glyph.source is Source.OCR for phrase in self.phrases)

    @cached_property
    def measures(self) -> Clues:
        """TeX paints no blanks, and its authors have habits of their own."""
        has_blanks = any(word.chars[-1].blank_right for line in self.words for word in line)
        return {"scan": self.is_scan, "blanks": has_blanks, "lines": len(self.words)}

    def painted(self, glyphs: Sequence[int]) -> Ints:
        """Where the words with these glyphs come in the order of painting. Most programs paint cell by cell."""
        return np.searchsorted(self._word_starts, glyphs, "right")

    def unless_scan(self, values: Floats | Ints | float) -> Floats | Ints | float:
        """For what follows from the order of painting, which a scan doesn't have."""
        return ABSENT if self.is_scan else values

    @cached_property
    def _word_starts(self) -> Ints:
        return np.sort([min(word.chars[0].index, word.chars[-1].index) for line in self.words for word in line])


class Texts:
    """Phrases, line by line, as arrays."""

    def __init__(self, lines: Sequence[Sequence[Phrase]], typeset: Typeset) -> None:
        self.phrases = phrases = [phrase for line in lines for phrase in line]
        self.counts: Ints = np.array([len(line) for line in lines])
        self.line: Ints = np.repeat(np.arange(len(lines)), self.counts)
        self.x0, self.x1, self.y, self.size = np.array([(each.x0, each.x1, each.y, each.size) for each in phrases]).T
        ends = typeset.painted([char.index for each in phrases for char in (each.chars[0], each.chars[-1])])
        self.first_painted, self.last_painted = np.sort(ends.reshape(-1, 2)).T
        self.turned = np.array([each.turned_length > 0 for each in phrases], int)
        styles = [each.chars[at].glyph.style[1:4] for each in phrases for at in (0, len(each.chars) // 2, -1)]
        self.bold, self.italic, self.monospaced = np.array(styles).reshape(len(phrases), 3, 3).mean(axis=1).T
        self.traits: dict[str, Floats] = dict(
            zip(TRAITS, np.array([traits_of(each.text) for each in phrases]).T, strict=True)
        )

    def __len__(self) -> int:
        return len(self.phrases)

    def about(self, which: Ints) -> Clues:
        return {name: values[which] for name, values in self.traits.items()} | {
            "bold": self.bold[which],
            "italic": self.italic[which],
            "turned": self.turned[which],
        }


def mean_by(groups: Ints, values: Floats | Ints | Booleans, count: int) -> Floats:
    sizes = np.bincount(groups, minlength=count)
    return np.where(sizes, np.bincount(groups, values, count) / np.maximum(sizes, 1), ABSENT)


def most_by(groups: Ints, values: Floats | Ints, count: int) -> Floats:
    most = np.full(count, ABSENT)
    np.maximum.at(most, groups, values.astype(float))
    return most


def least_by(groups: Ints, values: Floats | Ints, count: int) -> Floats:
    return -most_by(groups, -values, count)


def shifted(values: Floats | Ints, by: int) -> Floats:
    """For each place, the value that stands `by` places further on."""
    padding = np.full(abs(by), ABSENT)
    return np.concatenate([padding, values.astype(float), padding])[abs(by) + by :][: len(values)]
