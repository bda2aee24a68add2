"""Struck words in the formats that can only mark them with signs."""

from collections.abc import Iterable
from itertools import groupby

from clearcopy.model.blocks import Run

MARK = Run("~~")


def with_struck_marked(runs: Iterable[Run]) -> list[Run]:
    marked: list[Run] = []
    for is_struck, stretch in groupby(runs, key=lambda run: run.look.struck):
        marked += [*[MARK] * is_struck, *stretch, *[MARK] * is_struck]
    return marked
