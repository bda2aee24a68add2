"""An HTML fragment, for word processors and mail."""

from collections.abc import Iterable, Sequence
from html import escape

from clearcopy.export.markers import Numbering, numbering
from clearcopy.export.maths.as_text import with_plain_formulas_as_text
from clearcopy.export.maths.mathml import to_mathml
from clearcopy.export.shifted import without_shifts
from clearcopy.export.spans import Span, data_address, spans, with_pictures_for_scanned
from clearcopy.export.tables.safety import must_stay_text, with_plain_minus
from clearcopy.model.blocks import Block, CellBlock, FormulaBlock, Kind, Paragraph, Picture, Run, Shift, TableBlock

# How LibreOffice and Excel are told that a cell is text.
TEXT_CELL, TEXT_STYLE = ' sdnum="1033;0;@"', 'mso-number-format:"\\@"'
# At a plain <br>, Excel starts a new row.
BREAK_IN_CELL = '<br style="mso-data-placement:same-cell">'
INDENT_STEP = 10  # points


def to_html(blocks: Sequence[Block], line_breaks: bool = False) -> str:
    parts: list[str] = []
    open_lists: list[Numbering] = []  # the latest item at each depth
    for block in with_pictures_for_scanned(blocks):
        if isinstance(block, TableBlock):
            parts.append(_close_lists(open_lists, 0) + _table(block))
        elif isinstance(block, Picture):
            parts.append(_close_lists(open_lists, 0) + _picture(block))
        elif isinstance(block, FormulaBlock):
            parts.append(_close_lists(open_lists, 0) + f"<p>{to_mathml(block.formula, is_displayed=True)}</p>")
        elif item := numbering(block):
            parts.append(_list_item(block, item, open_lists) + inline_html(block.runs, line_breaks))
        else:
            parts.append(_close_lists(open_lists, 0) + _paragraph(block, line_breaks))
    return "\n".join(parts) + _close_lists(open_lists, 0)


def inline_html(runs: Iterable[Run], line_breaks: bool = False) -> str:
    return "".join(_span(span) for span in spans(with_plain_formulas_as_text(runs), line_breaks))


def _paragraph(block: Paragraph, line_breaks: bool) -> str:
    if block.kind is Kind.CODE:
        code = "".join(span.text for span in spans(without_shifts(block.runs), line_breaks))
        return f"<pre>{escape(code)}</pre>"
    tag = f"h{block.level}" if block.kind is Kind.HEADING else "p"
    content = inline_html(block.marked_runs, line_breaks)
    if block.kind is Kind.FOOTNOTE:
        content = f"<small>{content}</small>"
    anchor = f' id="note-{block.note}"' if block.note else ""
    return f"<{tag}{anchor}{_direction(block)}>{content}</{tag}>"


def _picture(picture: Picture) -> str:
    size = f"width: {picture.start.box.width:.0f}pt"
    return f'<p><img src="{data_address(picture)}" alt="{escape(picture.description)}" style="{size}"></p>'


def _table(table: TableBlock) -> str:
    rows = [""] * max(cell.row + cell.rowspan for cell in table.cells)
    for cell in table.cells:
        rows[cell.row] += _cell(cell, "th" if cell.row < table.header_rows else "td", table.grid.right_to_left)
    direction = ' dir="rtl"' if table.grid.right_to_left else ""
    return f'<table border="1" cellspacing="0"{direction}>' + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def _cell(cell: CellBlock, tag: str, right_to_left: bool) -> str:
    side = "right" if right_to_left else "left"
    extents = {"rowspan": cell.rowspan, "colspan": cell.colspan}
    attributes = "".join(f' {name}="{extent}"' for name, extent in extents.items() if extent > 1)
    styles = [f"text-align:{side};mso-char-indent-count:{cell.indent}"] * bool(cell.indent)
    if must_stay_text("".join(run.text for run in cell.runs)):
        attributes += TEXT_CELL
        styles.append(TEXT_STYLE)
    if styles:
        attributes += f" style='{';'.join(styles)}'"
    content = inline_html(with_plain_minus(list(cell.runs))).replace("<br>", BREAK_IN_CELL)
    if cell.indent:  # LibreOffice Writer ignores a cell's padding, and lengths in ems
        content = f'<div style="margin-{side}:{INDENT_STEP * cell.indent}pt">{content}</div>'
    return f"<{tag}{attributes}>{content}</{tag}>"


def _list_item(block: Paragraph, item: Numbering, open_lists: list[Numbering]) -> str:
    """The tags that lead from the item before to this one's content."""
    depth = min(block.level, len(open_lists) + 1)
    tags = _close_lists(open_lists, depth)
    if len(open_lists) == depth:
        last = open_lists[-1]
        if item.style == last.style and (not item.style or item.value == last.value + 1):
            open_lists[-1] = item
            return f"{tags}</li><li>"
        tags += _close_lists(open_lists, depth - 1)
    open_lists.append(item)
    opening = f'ol type="{item.style}" start="{item.value}"' if item.style else "ul"
    return f"{tags}<{opening}{_direction(block)}><li>"


def _close_lists(open_lists: list[Numbering], depth: int) -> str:
    tags = ""
    while len(open_lists) > depth:
        tags += "</li></ol>" if open_lists.pop().style else "</li></ul>"
    return tags


def _direction(block: Paragraph) -> str:
    return ' dir="rtl"' if block.right_to_left else ""


def _span(span: Span) -> str:
    look = span.look
    markup = to_mathml(span.formula) if span.formula else escape(span.text).replace("\n", "<br>")
    tags = {
        "sup": look.shift is Shift.SUPER,
        "sub": look.shift is Shift.SUB,
        "code": look.monospaced,
        "i": look.italic,
        "b": look.bold,
        "del": look.struck,
    }
    for tag, applies in tags.items():
        if applies:
            markup = f"<{tag}>{markup}</{tag}>"
    address = f"#note-{look.note}" if look.note else look.link
    return f'<a href="{escape(address)}">{markup}</a>' if address else markup
