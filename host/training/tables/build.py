"""Trains the judges in two rounds, since the later ones hear what the judge of wrapped cells says."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from clearcopy.layout.tables.cells.judges import FORMAT_VERSION, Forest, Question
from clearcopy.layout.tables.sheet import sheets_of
from clearcopy.layout.tables.structure import structure_of
from clearcopy.runtime.model_files import save_model

from training.tables.draft import Dice
from training.tables.fitting import TREES, fit
from training.tables.oracle import EnoughAskedError, Examples, Oracle
from training.tables.typesetting import Producer, SetTable
from training.tables.variants import varied

# The producer, the seed and the number of tables of each document.
SIZES = {Producer.CHROMIUM: 300, Producer.TEX: 450, Producer.LIBREOFFICE: 300}
BATCHES = [(producer, seed, size) for producer, size in SIZES.items() for seed in range(5)]
ROUNDS = (Question.GAP, Question.WRAP), (Question.ROW, Question.HEADER, Question.ACROSS, Question.DOWN)


def build(tables: Sequence[SetTable], output: Path, trees: int = TREES) -> None:
    forests: dict[Question, Forest] = {}
    for seed, questions in enumerate(ROUNDS):
        examples = examples_of(tables, questions, forests.get(Question.WRAP), Dice(seed))
        forests |= {question: fit(question, own, trees) for question, own in examples.items()}
    save(forests, output)


def examples_of(
    tables: Iterable[SetTable], questions: Iterable[Question], wraps: Forest | None, dice: Dice
) -> dict[Question, Examples]:
    examples = {question: Examples() for question in questions}
    for table in (varied(table, dice) for table in tables):
        sheet = sheets_of(table.page)[0]
        if all(table.cells[word[0].index] for phrase in sheet.phrases for word in phrase.words):
            with suppress(EnoughAskedError):
                structure_of(sheet, sheet.phrases, Oracle(table, examples, wraps))
    return examples


def save(forests: dict[Question, Forest], output: Path) -> None:
    arrays = {
        f"{question} {part}": array for question, forest in forests.items() for part, array in forest._asdict().items()
    }
    save_model(output, FORMAT_VERSION, arrays)
