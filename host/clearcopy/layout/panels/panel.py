"""Blocks that stand side by side, each of which is read whole."""

from typing import NamedTuple

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import Fragment


class Panel(NamedTuple):
    blocks: list[list[Fragment]]  # from left to right
    dividers: tuple[Char, ...] = ()  # a typed rule between them, which is no text

    @property
    def chars(self) -> list[Char]:
        return [*(char for block in self.blocks for fragment in block for char in fragment.chars), *self.dividers]
