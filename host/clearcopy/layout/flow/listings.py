"""Turns the selected lines of a listing into runs, with their indents and the empty lines between them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from clearcopy.layout.code.columns import OFF_COLUMN
from clearcopy.layout.code.lines import CodeWrap
from clearcopy.layout.code.listing import pitch_of
from clearcopy.layout.flow.hyphens import LineJoin, Vocabulary
from clearcopy.layout.flow.runs import Excerpt, doubt_of
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import Look, Run

MOST_EMPTY_LINES = 3
# Spaces by which the first line of a page or a column may stand further in than the line before it.
DEEPEST_STEP = 8


def code_runs(excerpts: Sequence[Excerpt], vocabulary: Vocabulary) -> list[Run]:
    """`excerpts` are the listing's parts, one from each page or column."""
    runs: list[Run] = []
    for excerpt, margin in zip(excerpts, _margins([excerpt.stanza for excerpt in excerpts]), strict=True):
        stanza = excerpt.stanza
        pitch = pitch_of([line.y for line in stanza.lines], stanza.size)
        above = None
        for line, selected in excerpt.lines:
            chars = _stretch(line, selected)
            if above and line.wrap and line.wrap.holds:
                chars = chars[1:] if line.wrap is CodeWrap.MARKED and chars[0] is line.chars[0] else chars
                chars = _joined(runs, above, line, chars, vocabulary if _is_pseudocode(stanza) else None)
            else:
                steps = int((line.y - above.y) / pitch + (0.2 if _is_pseudocode(stanza) else 0.6)) if above else 1
                runs += [Run("\n" * min(max(steps, 1), MOST_EMPTY_LINES + 1))] if runs else []
                runs += [Run(" " * _indent(line, stanza, margin))] if chars[0] is line.chars[0] else []
            runs += [_run(excerpt, char) for char in chars]
            above = line
    return [run for run in runs if run.text]


def _run(excerpt: Excerpt, char: Char) -> Run:
    look = Look(shift=char.shift, struck=char.glyph.struck)
    return Run(char.text, look, doubt_of(excerpt.page, char), formula=char.formula)


def _is_pseudocode(stanza: Stanza) -> bool:
    return bool(stanza.indenting and stanza.indenting.is_pseudocode)


def _unit(stanza: Stanza) -> float:
    return stanza.indenting.unit if stanza.indenting else stanza.size


def _indent(line: Line, stanza: Stanza, margin: float) -> int:
    return round((line.start - margin) / _unit(stanza))


def _stretch(line: Line, selected: list[Char]) -> list[Char]:
    """A selection has one space wherever the line has several."""
    start, end = line.chars.index(selected[0]), line.chars.index(selected[-1])
    return line.chars[0 if all(char.text == " " for char in line.chars[:start]) else start : end + 1]


def _joined(runs: list[Run], above: Line, line: Line, chars: list[Char], prose: Vocabulary | None) -> list[Char]:
    """Ends the part of a line that was wrapped, and returns the chars that go on with it."""
    chars = chars[next((at for at, char in enumerate(chars) if char.text != " "), len(chars)) :]
    if prose:
        join = prose.join(above, line)
    else:  # a listing is wrapped at a space, or between a word and a sign
        is_tight = above.text[-1] in "([.'\"_/\\" or (
            chars and chars[0].text in ")].,;:([" and above.text[-1].isalnum()
        )
        join = LineJoin.TIGHT if is_tight else LineJoin.SPACE
    if join is LineJoin.UNHYPHENATED and runs[-1].text == above.chars[-1].text:
        runs.pop()
    runs.append(Run(" " if join is LineJoin.SPACE else ""))
    return chars


def _margins(parts: Sequence[Stanza]) -> list[float]:
    """For each part, where a line with no indent would start. A part may have no such line of its own."""
    margins = [parts[0].start]
    for before, part in pairwise(parts):
        last = _indent(before.lines[-1], before, margins[-1])
        margins.append(next(_possible_margins(before, part, margins[-1], last)))
    least = min(round((part.start - margin) / _unit(part)) for part, margin in zip(parts, margins, strict=True))
    return [margin + least * _unit(part) for part, margin in zip(parts, margins, strict=True)]


def _possible_margins(before: Stanza, part: Stanza, margin: float, last_indent: int) -> Iterator[float]:
    """The likeliest first: as far from the line numbers, the page's edge or the column's, or else by the syntax."""
    unit, first = _unit(part), part.lines[0]
    ends = [each.indenting.numbers_end if each.indenting else None for each in (before, part)]
    shifts = [ends[1] - ends[0]] if ends[0] is not None and ends[1] is not None else []
    shifts += [0.0]
    if before.column_start is not None and part.column_start is not None:
        shifts += [part.column_start - before.column_start]
    for shift in shifts:
        indent = (first.start - margin - shift) / unit
        if (
            abs(indent - round(indent)) < 2 * OFF_COLUMN
            and abs(indent - last_indent) <= max(last_indent, 0) + DEEPEST_STEP
        ):
            yield margin + shift
    opens = before.lines[-1].text.endswith((":", "{"))
    steps = [abs(b.start - a.start) for each in (before, part) for a, b in pairwise(each.lines)]
    level = min((step for step in steps if step > 1.5 * unit), default=4 * unit)
    yield min(first.start - last_indent * unit - opens * level, part.start)
