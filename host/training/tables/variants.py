"""A typeset table as other programs would have painted it, or as OCR would have read its scan."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph, Source, Style

from training.tables.draft import Dice, DraftCell
from training.tables.typesetting import SetTable

Painted = list[tuple[Glyph, DraftCell | None]]
# Stands for the letters of scripts that have no capitals.
CASELESS = "ᐁ"


def varied(table: SetTable, dice: Dice) -> SetTable:
    painted: Painted = list(zip(table.page.glyphs, table.cells, strict=True))
    rare = 0.25 if table.draft.is_tex else 1
    ways: dict[Callable[[Painted, Dice], Painted], float] = {
        _as_it_is: 5,
        _by_lines: 2.5 * rare,
        _by_columns: 0.5 * rare,
        partial(_body_by_columns, table.draft.header_rows): 1.2 * (not table.draft.is_tex),
        _in_no_order: 0.5 * rare,
        _without_blanks: 0.7 * rare,
        _scanned: 3.5 * rare * (not table.draft.is_tex or table.draft.header_rows < 2),
    }
    if not table.draft.is_tex and dice.odds(0.5):
        painted = _with_blanks_after(painted)
    if dice.odds(0.1):
        painted = _with_stressed_words(painted, dice)
    painted = dice.pick(ways)(painted, dice)
    if dice.odds(0.05):
        painted = [(glyph._replace(text=CASELESS) if glyph.text.isalpha() else glyph, cell) for glyph, cell in painted]
    page = replace(table.page, glyphs=tuple(glyph for glyph, _ in painted))
    if page.glyphs[0].source is Source.OCR:
        page = replace(page, fills=(), rules=tuple(rule for rule in page.rules if not dice.odds(0.01)))
    return SetTable(table.draft, page, [cell for _, cell in painted])


def _as_it_is(painted: Painted, _: Dice) -> Painted:
    return painted


def _by_lines(painted: Painted, _: Dice) -> Painted:
    """As typed with tabs."""
    return [each for string in sorted(_strings(painted), key=_reading_place) for each in string]


def _by_columns(painted: Painted, _: Dice) -> Painted:
    ordered = sorted(
        _strings(painted), key=lambda string: (string[0][1].col if string[0][1] else 0, _reading_place(string))
    )
    return [each for string in ordered for each in string]


def _body_by_columns(header_rows: int, painted: Painted, dice: Dice) -> Painted:
    """In a word processor, people type a whole column's lines into one cell."""
    header = [(glyph, cell) for glyph, cell in painted if cell and cell.row < header_rows]
    return header + _by_columns([(glyph, cell) for glyph, cell in painted if cell and cell.row >= header_rows], dice)


def _in_no_order(painted: Painted, dice: Dice) -> Painted:
    """The header comes last, or its lines are text boxes of their own."""
    strings = _strings(painted)
    cut = dice.randint(0, len(strings))
    moved = dice.sample(strings[:cut], cut) if dice.odds(0.5) else strings[:cut]
    return [each for string in strings[cut:] + moved for each in string]


def _without_blanks(painted: Painted, _: Dice) -> Painted:
    return [each for each in painted if each[0].text != " "]


def _with_blanks_after(painted: Painted) -> Painted:
    """Word ends each cell's lines with one."""
    spaced: Painted = []
    for string in _strings(painted):
        last, cell = string[-1]
        end = Point(last.origin.x + last.advance, last.origin.y)
        width = last.advance if last.style.monospaced else last.style.size / 4
        spaced += [*string, (last._replace(text=" ", origin=end, advance=width), cell)]
    return spaced


def _with_stressed_words(painted: Painted, dice: Dice) -> Painted:
    stressed: Painted = []
    for string in _strings(painted):
        start, stop = (
            sorted(dice.choices([0, len(string), dice.randint(0, len(string))], k=2)) if dice.odds(0.2) else (0, 0)
        )
        face = {dice.choice(["bold", "italic"]): True}
        changed = [(glyph._replace(style=glyph.style._replace(**face)), cell) for glyph, cell in string[start:stop]]
        stressed += [*string[:start], *changed, *string[stop:]]
    return stressed


def _scanned(painted: Painted, dice: Dice) -> Painted:
    """Now and then as the text layer that another program's OCR left."""
    source, noise = dice.pick({Source.OCR: 5, Source.LAYER: 1}), dice.uniform(0.01, 0.1)
    sees_bold = dice.odds(0.7)
    read: Painted = []
    for string in sorted(_strings(_without_blanks(painted, dice)), key=_reading_place):
        size = string[0][0].style.size
        style = Style(size * dice.pick({1: 8, dice.uniform(0.75, 1.3): 2}), string[0][0].style.bold and sees_bold)
        shift, drop, end = dice.gauss(0, noise) * size, dice.gauss(0, noise / 2) * size, None
        for glyph, cell in string:
            if end is not None and (gap := glyph.origin.x - end) > 0.15 * size:
                blank = Glyph(" ", Point(end + shift, glyph.origin.y + drop), min(gap, size / 2), style, source=source)
                read.append((blank, cell))
                shift = max(dice.gauss(0, noise) * size, shift - gap + 0.21 * size)
            read.append(
                (
                    Glyph(
                        glyph.text,
                        Point(glyph.origin.x + shift, glyph.origin.y + drop),
                        glyph.advance,
                        style,
                        source=source,
                    ),
                    cell,
                )
            )
            end = glyph.origin.x + glyph.advance
    return _with_blanks_between(read)


def _with_blanks_between(read: Painted) -> Painted:
    """OCR reads cells that stand close as one line."""
    spaced: Painted = []
    for (glyph, cell), (following, other) in zip(read, [*read[1:], read[-1]], strict=True):
        spaced.append((glyph, cell))
        end, size = glyph.origin.x + glyph.advance, glyph.style.size
        if other is not cell and 0 < following.origin.x - end < 1.5 * size:
            width = min(following.origin.x - end, size / 2)
            spaced.append((glyph._replace(text=" ", origin=Point(end, glyph.origin.y), advance=width), cell))
    return spaced


def _strings(painted: Painted) -> list[Painted]:
    """The lines of each cell."""
    strings: list[Painted] = []
    for _, own in groupby(painted, key=lambda each: each[1]):
        strings.append([])
        for each in own:
            if strings[-1] and abs(each[0].origin.y - strings[-1][0][0].origin.y) > 0.7 * strings[-1][0][0].style.size:
                strings.append([])
            strings[-1].append(each)
    return strings


def _reading_place(string: Painted) -> tuple[float, float]:
    origin = string[0][0].origin
    return round(origin.y), origin.x
