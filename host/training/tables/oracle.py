"""A judge that knows the draft, and notes what it was asked."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

import numpy as np
from clearcopy.layout.tables.cells.judges import Cases, Clues, Floats, Forest, Pairs, Question, as_rows
from clearcopy.layout.tables.cells.spans import SpanCases
from clearcopy.layout.tables.phrases import Phrase, PhraseLine
from numpy.typing import NDArray

from training.tables.draft import DraftCell
from training.tables.typesetting import SetTable


@dataclass
class Examples:
    names: list[str] = field(default_factory=list)
    measures: list[NDArray[np.float32]] = field(default_factory=list)
    answers: list[Floats] = field(default_factory=list)


class EnoughAskedError(Exception):
    """The later questions are not wanted."""


@dataclass
class Oracle:
    table: SetTable
    examples: Mapping[Question, Examples]  # of the questions to note
    wraps: Forest | None  # The judge of rows hears this judge's answers, so it must learn from them and not the truth.

    def __call__(self, question: Question, cases: Cases, measures: Clues) -> Floats:
        if question is Question.ROW and not self.wraps:
            raise EnoughAskedError
        answers: Floats = np.array(self._answers(question, cases), float)
        if (examples := self.examples.get(question)) is not None:
            examples.names, is_known = list(measures), ~np.isnan(answers)
            examples.measures.append(as_rows(measures, examples.names, len(cases))[is_known])
            examples.answers.append(answers[is_known])
        if question is Question.WRAP and self.wraps:
            return self.wraps.odds(as_rows(measures, self.wraps.names.tolist(), len(cases)))
        return np.where(np.isnan(answers), 0.0, answers)

    def _answers(self, question: Question, cases: Cases) -> list[float]:
        if question in (Question.GAP, Question.WRAP):
            return [
                (self._cell(one) is self._cell(other)) == (question is Question.WRAP)
                for one, other in cast(Pairs, cases)
            ]
        if question in (Question.ACROSS, Question.DOWN):
            return self._spans(cast(SpanCases, cases), question is Question.ACROSS)
        rows = self._rows(cast(list[PhraseLine], cases))
        if question is Question.HEADER:
            return [row < self.table.draft.header_rows for row in rows]
        return [np.nan, *(np.diff(rows) > 0)]

    def _cell(self, phrase: Phrase) -> DraftCell:
        cell = self.table.cells[phrase.chars[0].index]
        assert cell
        return cell

    def _rows(self, lines: list[PhraseLine]) -> list[int]:
        """Each line is in the first row that all its cells have begun in."""
        return list(np.maximum.accumulate([max(self._cell(phrase).row for phrase in line) for line in lines]))

    def _spans(self, cases: SpanCases, is_across: bool) -> list[float]:
        stretches = cases.stretches
        drafts = [self._cell(cell.phrases[0]) for cell in cases.cells]
        written = [cell.cols if is_across else cell.rows for cell in drafts]
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        for band, own in zip(stretches.own_start.tolist(), written, strict=True):
            if len(own) == 1:
                votes[band][own.start] += 1
        found = {band: counts.most_common(1)[0][0] for band, counts in votes.items()}
        if len(set(found.values())) < len(found) or len(found) < stretches.room_stop.max():
            return [np.nan] * len(cases)
        bands = [[band for band, own in sorted(found.items()) if own in each] for each in written]
        asked = zip(*(each.tolist() for each in stretches[:3]), strict=True)
        return [bands[cell] == list(range(start, stop)) for cell, start, stop in asked]
