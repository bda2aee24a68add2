"""CommonMark, with GitHub's tables and footnotes."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from clearcopy.export.markers import Numbering, numbering
from clearcopy.export.maths.latex import delimited
from clearcopy.export.rows import rows_of_runs
from clearcopy.export.shifted import without_shifts
from clearcopy.export.spans import Span, data_address, is_mostly_maths, spans, with_pictures_for_scanned
from clearcopy.model.blocks import (
    Block,
    FormulaBlock,
    Kind,
    Look,
    Paragraph,
    Picture,
    Run,
    Shift,
    TableBlock,
)

# Wide enough to nest under an item numbered up to 99.
LIST_INDENT = "    "
INLINE_MARKUP = re.compile(r"[\\`*\[\]<|~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!$")
INDENT = re.compile(r"^ +", re.MULTILINE)
LINE_MARKUP = re.compile(r"^( *)(?:(\d+)(?=[.)](?:\s|\\?$))|(?=[#>=+-]))", re.MULTILINE)


def to_markdown(blocks: Sequence[Block], line_breaks: bool = False) -> str:
    parts: list[str] = []
    open_lists: list[Numbering] = []  # the latest item at each depth
    for block in with_pictures_for_scanned(blocks):
        if isinstance(block, TableBlock):
            parts += ["\n\n", _table(block)]
        elif isinstance(block, Picture):
            parts += ["\n\n", f"![{inline_markdown([Run(block.description)])}]({data_address(block)})"]
        elif isinstance(block, FormulaBlock):
            parts += ["\n\n", delimited(block.formula, is_displayed=True)]
        elif (item := numbering(block)) and _can_list(item, block.level, open_lists):
            is_tight = bool(open_lists) and (block.level <= len(open_lists) or item.value <= 1)
            open_lists[block.level - 1 :] = [item]
            bullet = f"{item.value}." if item.style else "-"
            parts.append("\n" if is_tight else "\n\n")
            parts.append(f"{LIST_INDENT * (len(open_lists) - 1)}{bullet} {_lines(block.runs, line_breaks)}")
            continue
        else:
            parts += ["\n\n", _paragraph(block, line_breaks)]
        open_lists.clear()
    return "".join(parts[1:])


def _can_list(item: Numbering, level: int, open_lists: list[Numbering]) -> bool:
    """Markdown has no lettered lists, and would renumber an item that doesn't count on from the last."""
    if item.style != "1":
        return not item.style
    return (
        level > len(open_lists) or open_lists[level - 1].style != "1" or open_lists[level - 1].value + 1 == item.value
    )


def inline_markdown(runs: Iterable[Run], line_breaks: bool = False) -> str:
    edge = Span(" ", Look())
    stretches = [edge, *spans(runs, line_breaks), edge]
    parts = []
    for is_struck, group in groupby(range(1, len(stretches) - 1), key=lambda at: stretches[at].look.struck):
        places = list(group)
        markup = "".join(_span(*stretches[at - 1 : at + 2]) for at in places)
        parts.append(_struck(markup, stretches[places[0] - 1], stretches[places[-1] + 1]) if is_struck else markup)
    return "".join(parts)


def _struck(markup: str, before: Span, after: Span) -> str:
    """Like asterisks, tildes between punctuation and a letter mean nothing."""
    edges = (markup[0], before.text[-1]), (markup[-1], after.text[0])
    takes_tildes = all(inner.isalnum() or not outer.isalnum() for inner, outer in edges) and markup == markup.strip()
    return f"~~{markup}~~" if takes_tildes else f"<del>{markup}</del>"


def _paragraph(block: Paragraph, line_breaks: bool) -> str:
    if block.kind is Kind.CODE and is_mostly_maths(block):
        return INDENT.sub(lambda indent: "\xa0" * len(indent[0]), _lines(block.runs, line_breaks))
    if block.kind is Kind.CODE:
        code = "".join(span.text for span in spans(without_shifts(block.runs), line_breaks))
        fence = "`" * max(3, _longest_backticks(code) + 1)
        return f"{fence}\n{code}\n{fence}"
    if block.kind is Kind.HEADING:
        title = re.sub(r"(?<!\\)#", r"\\#", inline_markdown(block.marked_runs).replace("\n", " "))
        return f"{'#' * block.level} {title}"
    if block.note:
        return f"[^{block.note}]: {_lines(block.runs, line_breaks)}"
    return _lines(block.marked_runs, line_breaks)


def _table(table: TableBlock) -> str:
    rows = [[_cell(runs) for runs in row] for row in rows_of_runs(table)]
    if table.header_rows > 1:  # Markdown has one header row, so each column gets all the headings above it
        header = [cell for cell in table.cells if cell.row < table.header_rows and cell.runs]
        rows[: table.header_rows] = [
            [
                " ".join(rows[cell.row][cell.col] for cell in header if 0 <= col - cell.col < cell.colspan)
                for col in range(len(rows[0]))
            ]
        ]
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(runs: Sequence[Run]) -> str:
    """A bar would end the cell, also within a formula."""
    markup = inline_markdown(runs)
    for latex in {delimited(run.formula) for run in runs if run.formula}:
        markup = markup.replace(latex, latex.replace("\\|", "\\Vert{}").replace("|", "\\vert{}"))
    return markup


def _lines(runs: Iterable[Run], line_breaks: bool) -> str:
    return LINE_MARKUP.sub(r"\1\2\\", inline_markdown(runs, line_breaks)).replace("\n", "\\\n")


def _span(before: Span, span: Span, after: Span) -> str:
    look, core = span.look, span.text.strip()
    if not core:
        return span.text
    if look.note:
        return f"[^{look.note}]"
    if span.formula:
        return delimited(span.formula) + " " * (after.text[0].isdigit() or bool(after.formula))  # or it ends no formula
    lead, _, trail = span.text.partition(core)
    if look.monospaced and "\n" not in core and not re.search("[`|]", core) and not LINE_MARKUP.match(core):
        markup = f"`{core}`"
    else:
        markup = INLINE_MARKUP.sub(r"\\\g<0>", core)
    if look.shift is not Shift.NONE:
        markup = f"<sup>{markup}</sup>" if look.shift is Shift.SUPER else f"<sub>{markup}</sub>"
    at_edges = _takes_stars(markup[0], before, (before.text + lead)[-1]) and _takes_stars(
        markup[-1], after, (trail + after.text)[0]
    )
    for applies, stars, tag in ((look.italic, "*", "i"), (look.bold, "**", "b")):
        if applies:
            markup = f"{stars}{markup}{stars}" if at_edges else f"<{tag}>{markup}</{tag}>"
    if look.link:
        markup = f"[{markup}]({look.link})"
    return lead + markup + trail


def _takes_stars(inner: str, neighbour: Span, outer: str) -> bool:
    """Asterisks between punctuation and a letter, or touching other asterisks, are no emphasis. HTML is, anywhere."""
    return outer.isspace() or (neighbour.look == Look() and (inner.isalnum() or outer in ".,;:?()\"'"))


def _longest_backticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
