"""Turns the selected chars of a paragraph's lines into runs."""

from collections.abc import Set
from typing import NamedTuple

from clearcopy.language.characters import SOFT_HYPHEN, is_ideographic
from clearcopy.layout.flow.formulas import with_formulas_cut, with_formulas_rejoined
from clearcopy.layout.flow.hyphens import LineJoin, Vocabulary
from clearcopy.layout.flow.line_numbers import numbers_around
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import Look, Run, Shift
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import DOUBTFUL_BELOW
from clearcopy.model.page import Page
from clearcopy.model.passage import Doubt


class Excerpt(NamedTuple):
    """What is selected of a stanza: at least one char of each line here."""

    page: Page
    stanza: Stanza
    lines: list[tuple[Line, list[Char]]]
    selected: Set[int] | None = None  # on its page

    @property
    def indices(self) -> list[int]:
        return [index for _, chars in self.lines for char in chars for index in char.indices]


def excerpt_of(page: Page, stanza: Stanza, selected: Set[int] | None) -> Excerpt:
    lines = [(line, line.chars if selected is None else _selected(line, selected)) for line in stanza.lines]
    return Excerpt(page, stanza, [(line, chars) for line, chars in lines if chars], selected)


def marker_and_runs(excerpts: list[Excerpt], vocabulary: Vocabulary) -> tuple[list[Run], list[Run]]:
    """`excerpts` are the parts of one paragraph."""
    page, stanza, lines, _ = excerpts[0]
    label = stanza.lines[0].chars[: stanza.label_length]
    has_label = len(lines[0][1]) > len(label) and lines[0][1][: len(label)] == label
    marker = _runs(page, [char for char in label if char.text != " "]) if has_label else []
    runs: list[Run] = []
    previous = None
    for page, stanza, lines, selected in excerpts:
        for line, chars in lines:
            following = _runs(page, chars[len(label) :] if has_label and not previous else chars)
            following = with_formulas_cut(following, selected)
            if previous and stanza.keeps_lines:
                runs.append(Run("\n"))
            elif previous:
                is_whole = previous[1][-1] is previous[0].chars[-1] and chars[0] is line.chars[0]
                join = vocabulary.join(previous[0], line, runs[-1].look.link) if is_whole else LineJoin.SPACE
                _wrap(runs, following[0], join)
            before, after = numbers_around(line, selected) if line.numbers else ([], [])
            if marker and not previous:
                marker, before = before + marker, []
            runs += before + following + after
            previous = line, chars
    if not _sets_off_code(stanza):
        runs = [run._replace(look=run.look._replace(monospaced=False)) if run.look.monospaced else run for run in runs]
    return marker, with_formulas_rejoined(runs)


def _sets_off_code(stanza: Stanza) -> bool:
    """A monospaced font means code only among proportional letters: not on a typewriter, nor in a Chinese font."""
    chars = (char for line in stanza.lines for char in line.chars)
    return any(
        char.text.isalpha() and not char.glyph.style.monospaced and not is_ideographic(char.text) for char in chars
    )


def _selected(line: Line, selected: Set[int]) -> list[Char]:
    """Spaces come with the words on both sides of them, whether or not the viewer selected them."""
    chars: list[Char] = []
    space = None
    for char in line.chars:
        if char.text == " ":
            space = char
        elif char.index in selected or not selected.isdisjoint(char.absorbed):
            if space and chars:
                chars.append(space)
            chars.append(char)
            space = None
    return chars


def _wrap(runs: list[Run], following: Run, join: LineJoin) -> None:
    last = runs[-1]
    look = _shared(last.look, following.look)
    if join is LineJoin.UNHYPHENATED:
        runs[-1:] = [last._replace(text=last.text[:-1]), Run("", look, printed="-\n")]
    else:
        runs.append(Run(" " if join is LineJoin.SPACE else "", look, printed="\n"))


def _shared(look: Look, other: Look) -> Look:
    """A space looks like what the words on both sides have in common."""
    if look == other:
        return look
    return Look(
        look.bold and other.bold,
        look.italic and other.italic,
        look.monospaced and other.monospaced,
        look.shift if look.shift is other.shift else Shift.NONE,
        look.link if look.link == other.link else "",
        struck=look.struck and other.struck,
    )


def _runs(page: Page, chars: list[Char]) -> list[Run]:
    runs: list[Run] = []
    texts: list[str] = []
    links = _links(page, chars)
    space, key, look = None, None, Look()
    for char in chars:
        if char.text == " ":
            space = char
            continue
        glyph = char.glyph
        style = glyph.style
        link = links.get(char, "") if links else ""
        char_key: tuple[object, ...] | None = (style, char.shift, link, glyph.struck)
        doubt = doubt_of(page, char) if char.absorbed or char.formula or glyph.confidence < DOUBTFUL_BELOW else None
        space_doubt = doubt_of(page, space) if space and space.glyph.confidence < DOUBTFUL_BELOW else None
        if char_key != key or doubt or space_doubt or char.formula:
            char_look = Look(style.bold, style.italic, style.monospaced, char.shift, link, struck=glyph.struck)
            if char.formula:  # its letters have their own styles
                char_key, char_look = None, Look(link=char_look.link, struck=glyph.struck)
            runs += [Run("".join(texts), look), Run(" " if space else "", _shared(look, char_look), space_doubt)]
            texts, key, look = [], char_key, char_look
        elif space:
            texts.append(" ")
        space = None
        text = "-" if char.text == SOFT_HYPHEN else char.text
        if doubt or char.formula:
            runs.append(Run(text, look, doubt, formula=char.formula))
        else:
            texts.append(text)
    return [_upright_if_signs(run) for run in (*runs, Run("".join(texts), look)) if run.text]


def _upright_if_signs(run: Run) -> Run:
    """TeX takes the point in 0.5, and other signs, from italic fonts. Signs alone are no emphasis."""
    if run.look.italic and run.text.strip() and not any(map(str.isalnum, run.text)):
        return run._replace(look=run.look._replace(italic=False))
    return run


def _links(page: Page, chars: list[Char]) -> dict[Char, str]:
    if not page.links or not chars:
        return {}
    extent = Box.around(char.glyph.box for char in (min(chars, key=lambda s: s.x0), max(chars, key=lambda s: s.x0)))
    near = [link for link in page.links if link.box.overlap(extent).area]
    return {char: link.address for link in near for char in chars if link.box.holds(char.glyph.box.centre)}


def doubt_of(page: Page, char: Char) -> Doubt | None:
    if char.formula:
        return char.formula.doubt
    glyph = min((page.glyphs[index] for index in char.indices), key=lambda glyph: glyph.confidence, default=None)
    if not glyph or glyph.confidence >= DOUBTFUL_BELOW:
        return None
    return Doubt(0, 0, page.number, glyph.box, glyph.source, glyph.confidence, glyph.shape)
