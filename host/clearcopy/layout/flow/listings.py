"""Turns the selected lines of a listing into runs, with their indents and the empty lines between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode

from clearcopy.language.code import WRAP_MARK
from clearcopy.layout.code.columns import OFF_COLUMN
from clearcopy.layout.code.listing import pitch_of
from clearcopy.layout.flow.hyphens import LineJoin, Vocabulary
from clearcopy.layout.flow.runs import Excerpt, doubt_of
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import Look, Run

MOST_EMPTY_LINES = 3
# Spaces by which the first line of a page or a column may stand further in than the line before it.
DEEPEST_STEP = 16
USUAL_LEVEL = 4  # spaces
OPEN_STRING = re.compile(r"""(?:[^"']|"[^"]*"|'[^']*')*(?:"[^"]*|'[^']*)""")


def code_runs(excerpts: Sequence[Excerpt], vocabulary: Vocabulary) -> list[Run]:
    """`excerpts` are the listing's parts, one from each page or column."""
    runs: list[Run] = []
    for excerpt, margin in zip(excerpts, _margins(excerpts), strict=True):
        stanza = excerpt.stanza
        pitch = pitch_of([line.y for line in stanza.lines], stanza.size)
        above = None
        for line, selected in excerpt.lines:
            chars = _stretch(line, selected)
            if above and line.wrap and line.wrap.holds:
                mark = WRAP_MARK.match(line.text) if chars[0] is line.chars[0] else None
                chars = chars[mark.end() :] if mark else chars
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
    written = "".join(run.text for run in runs).rpartition("\n")[2]
    join = prose.join(above, line) if prose else _join_in_code(written, chars[0].text if chars else "")
    if join is LineJoin.UNHYPHENATED and runs[-1].text == above.chars[-1].text:
        runs.pop()
    runs.append(Run(" " if join is LineJoin.SPACE else ""))
    return chars


def _join_in_code(written: str, following: str) -> LineJoin:
    """A listing is wrapped at a space, or between a word and a sign."""
    last = written[-1:]
    if OPEN_STRING.fullmatch(written):
        is_spaced = last in ",:;" or (last.isalnum() and following.isalnum())
    else:
        is_spaced = last not in " ([._\\" and following not in ")].,;:" and not (following in "([" and last.isalnum())
    return LineJoin.SPACE if is_spaced else LineJoin.TIGHT


def _margins(parts: Sequence[Excerpt]) -> list[float]:
    """For each part, where a line with no indent would start. A part may have no such line of its own."""
    margins = [parts[0].stanza.start]
    for at, (before, part) in enumerate(pairwise(each.stanza for each in parts), 1):
        last = round((before.lines[-1].start - margins[-1]) / _unit(before))
        level = _level(before, part)
        likely = (
            margin for margin in _possible_margins(parts[:at], margins, parts[at]) if _fits(part, margin, last, level)
        )
        by_syntax = part.lines[0].start - (last + level * before.lines[-1].text.endswith((":", "{"))) * _unit(part)
        margins.append(next(likely, min(by_syntax, part.start)))
    pairs = [(part.stanza, margin) for part, margin in zip(parts, margins, strict=True)]
    least = min(round((stanza.start - margin) / _unit(stanza)) for stanza, margin in pairs)
    return [margin + least * _unit(stanza) for stanza, margin in pairs]


def _possible_margins(earlier: Sequence[Excerpt], margins: Sequence[float], part: Excerpt) -> Iterator[float]:
    """The likeliest first: as far from the line numbers, the column's edge or the page's, or as on a facing page."""
    own = part.stanza
    for (page, stanza, *_), margin in reversed(list(zip(earlier, margins, strict=True))):
        if stanza.indenting and stanza.indenting.numbers_end and own.indenting and own.indenting.numbers_end:
            yield margin + own.indenting.numbers_end - stanza.indenting.numbers_end
        if stanza.column and own.column:
            yield margin + own.column[0] - stanza.column[0]
        yield margin
        if stanza.column:
            yield margin + page.width - stanza.column[1] - stanza.column[0]


def _fits(part: Stanza, margin: float, last_indent: int, level: int) -> bool:
    indent = (part.lines[0].start - margin) / _unit(part)
    is_too_deep = round(indent) > last_indent + level and round(indent) % level
    return (
        abs(indent - round(indent)) < OFF_COLUMN
        and -DEEPEST_STEP <= indent <= last_indent + DEEPEST_STEP
        and not is_too_deep
    )


def _level(*parts: Stanza) -> int:
    """The spaces by which a block is indented."""
    steps = [round((b.start - a.start) / _unit(part)) for part in parts for a, b in pairwise(part.lines)]
    return mode([step for step in steps if step > 0] or [USUAL_LEVEL])
