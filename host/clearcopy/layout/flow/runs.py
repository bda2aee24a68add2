"""Turns the selected signs of a paragraph's lines into runs."""

from collections.abc import Set
from typing import NamedTuple

from clearcopy.language.characters import SOFT_HYPHEN, is_ideographic
from clearcopy.layout.flow.hyphens import Joint, Vocabulary
from clearcopy.layout.lines.chars import Sign
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import Kind, Look, Run, Shift
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import DOUBTFUL_BELOW
from clearcopy.model.page import Page
from clearcopy.model.passage import Doubt


class Excerpt(NamedTuple):
    """What is selected of a stanza: at least one sign of each line here."""

    page: Page
    stanza: Stanza
    lines: list[tuple[Line, list[Sign]]]

    @property
    def indices(self) -> list[int]:
        return [index for _, signs in self.lines for sign in signs for index in sign.indices]


def excerpt_of(page: Page, stanza: Stanza, selected: Set[int] | None) -> Excerpt:
    lines = [(line, line.signs if selected is None else _selected(line, selected)) for line in stanza.lines]
    return Excerpt(page, stanza, [(line, signs) for line, signs in lines if signs])


def marker_and_runs(excerpts: list[Excerpt], vocabulary: Vocabulary) -> tuple[list[Run], list[Run]]:
    """`excerpts` are the parts of one paragraph."""
    page, stanza, lines = excerpts[0]
    if stanza.kind is Kind.CODE:
        return [], _code(excerpts[0])
    label = stanza.lines[0].signs[: stanza.label_length]
    has_label = len(lines[0][1]) > len(label) and lines[0][1][: len(label)] == label
    marker = _runs(page, [sign for sign in label if sign.text != " "]) if has_label else []
    runs: list[Run] = []
    previous = None
    for page, stanza, lines in excerpts:
        for line, signs in lines:
            following = _runs(page, signs[len(label) :] if has_label and not previous else signs)
            if previous and stanza.keeps_lines:
                runs.append(Run("\n"))
            elif previous:
                is_whole = previous[1][-1] is previous[0].signs[-1] and signs[0] is line.signs[0]
                joint = vocabulary.joint(previous[0], line, runs[-1].look.link) if is_whole else Joint.SPACE
                _wrap(runs, following[0], joint)
            runs += following
            previous = line, signs
    if not _sets_off_code(stanza):
        runs = [run._replace(look=run.look._replace(monospaced=False)) if run.look.monospaced else run for run in runs]
    return marker, runs


def _sets_off_code(stanza: Stanza) -> bool:
    """A monospaced font means code only among proportional letters: not on a typewriter, nor in a Chinese font."""
    signs = (sign for line in stanza.lines for sign in line.signs)
    return any(
        sign.text.isalpha() and not sign.glyph.style.monospaced and not is_ideographic(sign.text) for sign in signs
    )


def _selected(line: Line, selected: Set[int]) -> list[Sign]:
    """Spaces come with the words on both sides of them, whether or not the viewer selected them."""
    signs: list[Sign] = []
    space = None
    for sign in line.signs:
        if sign.text == " ":
            space = sign
        elif sign.index in selected or not selected.isdisjoint(sign.absorbed):
            if space and signs:
                signs.append(space)
            signs.append(sign)
            space = None
    return signs


def _wrap(runs: list[Run], following: Run, joint: Joint) -> None:
    last = runs[-1]
    look = _shared(last.look, following.look)
    if joint is Joint.UNHYPHENATED:
        runs[-1:] = [last._replace(text=last.text[:-1]), Run("", look, printed="-\n")]
    else:
        runs.append(Run(" " if joint is Joint.SPACE else "", look, printed="\n"))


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
    )


def _runs(page: Page, signs: list[Sign]) -> list[Run]:
    runs: list[Run] = []
    texts: list[str] = []
    links = _links(page, signs)
    space, key, look = None, None, Look()
    for sign in signs:
        if sign.text == " ":
            space = sign
            continue
        glyph = sign.glyph
        style = glyph.style
        sign_key = (style, sign.shift, links.get(sign, "") if links else "")
        doubt = _doubt(page, sign) if sign.absorbed or glyph.confidence < DOUBTFUL_BELOW else None
        space_doubt = _doubt(page, space) if space and space.glyph.confidence < DOUBTFUL_BELOW else None
        if sign_key != key or doubt or space_doubt:
            sign_look = Look(style.bold, style.italic, style.monospaced, sign.shift, sign_key[2])
            runs += [Run("".join(texts), look), Run(" " if space else "", _shared(look, sign_look), space_doubt)]
            texts, key, look = [], sign_key, sign_look
        elif space:
            texts.append(" ")
        space = None
        text = "-" if sign.text == SOFT_HYPHEN else sign.text
        if doubt:
            runs.append(Run(text, look, doubt))
        else:
            texts.append(text)
    return [run for run in (*runs, Run("".join(texts), look)) if run.text]


def _links(page: Page, signs: list[Sign]) -> dict[Sign, str]:
    if not page.links or not signs:
        return {}
    extent = Box.around(sign.glyph.box for sign in (min(signs, key=lambda s: s.x0), max(signs, key=lambda s: s.x0)))
    near = [link for link in page.links if link.box.overlap(extent).area]
    return {sign: link.address for link in near for sign in signs if link.box.holds(sign.glyph.box.centre)}


def _doubt(page: Page, sign: Sign) -> Doubt | None:
    glyph = min((page.glyphs[index] for index in sign.indices), key=lambda glyph: glyph.confidence, default=None)
    if not glyph or glyph.confidence >= DOUBTFUL_BELOW:
        return None
    return Doubt(0, 0, page.number, glyph.box, glyph.source, glyph.confidence, glyph.shape)


def _code(excerpt: Excerpt) -> list[Run]:
    """Indents, aligned comments and empty lines come back from the grid that the letters stand on."""
    page, stanza, lines = excerpt
    widths = sorted((sign.x1 - sign.x0) / len(sign.text) for _, signs in lines for sign in signs)
    cell = max(widths[len(widths) // 2], stanza.size / 4)
    heights = [below.y - above.y for above, below in zip(stanza.lines, stanza.lines[1:], strict=False)]
    pitch = max(min(heights, default=0.0), stanza.size)
    runs: list[Run] = []
    for at, (line, signs) in enumerate(lines):
        if at:
            runs.append(Run("\n" * min(max(round((line.y - lines[at - 1][0].y) / pitch), 1), 3)))
        if signs[0] is line.signs[0]:
            runs.append(Run(" " * round((line.start - stanza.start) / cell)))
        for sign in signs:
            text = " " * max(round((sign.x1 - sign.x0) / cell), 1) if sign.text == " " else sign.text
            runs.append(Run(text, doubt=_doubt(page, sign)))
    return runs
