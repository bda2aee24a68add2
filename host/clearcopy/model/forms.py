"""A form whose labels stand over their values, so that it can't be read line by line."""

from typing import NamedTuple

from clearcopy.model.geometry import Box


class FormEntry(NamedTuple):
    """One box of a form. Both are indices into the page's glyphs."""

    label: tuple[int, ...]  # all that is printed in it
    value: tuple[int, ...] = ()


class Form(NamedTuple):
    box: Box
    entries: tuple[FormEntry, ...]  # in reading order

    @property
    def glyphs(self) -> list[int]:
        return [index for entry in self.entries for index in (*entry.label, *entry.value)]
