"""Ties each footnote to its mark in the text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from clearcopy.model.blocks import Block, Kind, Look, Paragraph, Run, Shift

# A mark follows a word or punctuation. What is raised after a shorter stretch of letters is an exponent: "x²", "cm²".
SHORTEST_WORD = 3


class _Mark(NamedTuple):
    block: int
    run: int


def with_notes_linked(blocks: Sequence[Block]) -> list[Block]:
    """A note and its mark get the same number in their looks. A note whose mark isn't found stays a paragraph."""
    linked = list(blocks)
    marks: dict[tuple[int, str], list[_Mark]] = defaultdict(list)
    for key, mark in _marks(blocks):
        marks[key].append(mark)
    count, latest, open_note = 0, _Mark(-1, -1), None
    for at, note in enumerate(blocks):
        if not isinstance(note, Paragraph) or note.kind is not Kind.FOOTNOTE:
            continue
        label = "".join(run.text for run in note.marker).strip(".)")
        # The paragraph that holds the mark may have begun on the page before.
        found = [
            mark for page in (note.start.page - 1, note.start.page) for mark in marks[page, label] if mark > latest
        ]
        if found:
            count, latest, open_note = count + 1, found[0], at
            reference = Run(label, Look(shift=Shift.SUPER, note=count))
            linked[latest.block] = _with_run(linked[latest.block], latest.run, reference)
            linked[at] = replace(note, marker=(reference,))
        elif note.marker:
            open_note = None
        elif open_note is not None and isinstance(host := linked[open_note], Paragraph):
            linked[open_note], linked[at] = replace(host, runs=(*host.runs, Run("\n"), *note.runs)), Paragraph(())
    return [block for block in linked if not isinstance(block, Paragraph) or block.runs]


def _marks(blocks: Sequence[Block]) -> Iterator[tuple[tuple[int, str], _Mark]]:
    for at, block in enumerate(blocks):
        if isinstance(block, Paragraph) and block.kind is not Kind.FOOTNOTE:
            for place, run in enumerate(block.runs):
                if place and run.look.shift is Shift.SUPER and not _is_base(block.runs[place - 1].text):
                    yield (block.start.page, run.text.strip(".)")), _Mark(at, place)


def _is_base(text: str) -> bool:
    word = text.rpartition(" ")[2]
    return word.isascii() and word.isalnum() and len(word) < SHORTEST_WORD


def _with_run(block: Block, place: int, run: Run) -> Block:
    assert isinstance(block, Paragraph), "marks are only looked for in paragraphs"
    return replace(block, runs=(*block.runs[:place], run, *block.runs[place + 1 :]))
