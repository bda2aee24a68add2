"""Blocks as a Word file, in Word's own styles, so that it can be edited and restyled like one that was typed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Emu, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from clearcopy.export.markers import numbering
from clearcopy.export.rows import rows_of_runs
from clearcopy.export.spans import with_pictures_for_scanned
from clearcopy.export.word.elements import element
from clearcopy.export.word.footnotes import MARK_STYLE, Footnotes
from clearcopy.export.word.languages import ProofingLanguages
from clearcopy.export.word.lists import INDENT, Lists
from clearcopy.export.word.runs import MONOSPACED_FONT, add_formula, add_runs
from clearcopy.export.word.settings import set_up
from clearcopy.language.characters import reads_right_to_left
from clearcopy.model.blocks import Block, FormulaBlock, Kind, Paragraph, Picture, Run, TableBlock
from clearcopy.runtime.progress import checkpoint

# Points. Word opens no page outside this range of widths and heights.
SMALLEST_PAPER, LARGEST_PAPER = 216, 1584
# The share of the paper's shorter side that each margin takes: about an inch on A4.
MARGIN = 0.11
CODE_SIZE = Pt(9)
# Word refuses a file whose table has more.
MOST_COLUMNS = 63
# Characters that a column has room for, before all are scaled to the page.
SHORTEST_CELL, LONGEST_CELL = 5, 40
STYLES = {Kind.CAPTION: "Caption", Kind.CODE: "Code", Kind.LIST_ITEM: "List Paragraph", Kind.FOOTNOTE: "footnote text"}


def to_word(blocks: Sequence[Block], title: str, paper: tuple[float, float], declared_language: str) -> bytes:
    marks = [block.marker[0].text for block in blocks if isinstance(block, Paragraph) and block.note]
    languages = ProofingLanguages([_text(runs) for block in blocks for runs in _paragraphs(block)], declared_language)
    writer = _Writer(title, paper, _first_of_series(marks), languages)
    for block in with_pictures_for_scanned(blocks):
        checkpoint()
        if isinstance(block, TableBlock):
            writer.add_table(block)
        elif isinstance(block, Picture):
            writer.add_picture(block)
        elif isinstance(block, FormulaBlock):
            writer.add_display(block)
        elif block.note:
            writer.add_note(block)
        else:
            writer.add_paragraph(block)
    return writer.finished()


def _paragraphs(block: Block) -> list[Sequence[Run]]:
    if isinstance(block, TableBlock):
        return [cell.runs for cell in block.cells]
    return [block.runs] if isinstance(block, Paragraph) and block.kind is not Kind.CODE else []


def _text(runs: Sequence[Run]) -> str:
    return "".join(run.text for run in runs)


def _first_of_series(marks: list[str]) -> int:
    """0 unless Word's own counting can give these marks. They are then kept as printed: people cite notes by them."""
    first = int(marks[0]) if marks and marks[0].isdecimal() and len(marks[0]) < 5 else 0
    return first if marks == [str(first + at) for at in range(len(marks))] else 0


def _column_shares(table: TableBlock, count: int) -> list[float]:
    """Each column gets room for its longest word, and some for the rest of its longest text."""
    needs = [SHORTEST_CELL] * count
    for cell in table.cells:
        text = _text(cell.runs)
        if cell.colspan == 1 and text.split():
            needs[cell.col] = max(needs[cell.col], max(map(len, text.split())) + 2, min(len(text) // 2, LONGEST_CELL))
    return [need / sum(needs) for need in needs]


class _Writer:
    def __init__(self, title: str, paper: tuple[float, float], first_note: int, languages: ProofingLanguages) -> None:
        self._document = docx.Document()
        self._languages = languages
        self._counts_notes = first_note > 0
        self._lists, self._footnotes = Lists(self._document), Footnotes(self._document)
        self._set_styles()
        set_up(self._document, languages.main)
        properties = self._document.core_properties
        properties.title, properties.author, properties.comments = title, "", ""
        properties.created = properties.modified = datetime.now(UTC)
        section = self._document.sections[0]
        width, height = (min(max(side, SMALLEST_PAPER), LARGEST_PAPER) for side in paper)
        margin = MARGIN * min(width, height)
        section.page_width, section.page_height = Pt(width), Pt(height)
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Pt(margin)
        if first_note > 1:
            section._sectPr.insert(0, element("footnotePr", element("numStart", val=first_note)))
        self._room = width - 2 * margin, height - 3 * margin
        # python-docx searches the whole body to append to it, and all styles to name one. Both would add up.
        self._end = self._document.add_paragraph()
        self._style_ids = {style.name: style.style_id for style in self._document.styles}

    def add_paragraph(self, block: Paragraph) -> None:
        style = f"Heading {block.level}" if block.kind is Kind.HEADING else STYLES.get(block.kind)
        paragraph = self._new_paragraph(style)
        runs = block.marked_runs
        if item := numbering(block):
            self._lists.add(paragraph, item, block.level)
            runs = block.runs
        elif block.kind is Kind.LIST_ITEM:
            paragraph.paragraph_format.left_indent = Emu(INDENT * (block.level + 1))
            paragraph.paragraph_format.first_line_indent = Emu(-2 * INDENT)
            runs = (*block.marker, Run("\t"), *block.runs)
        self._fill(paragraph, runs, block.right_to_left)

    def add_display(self, block: FormulaBlock) -> None:
        add_formula(self._new_paragraph(None), block.formula, is_displayed=True)

    def add_note(self, block: Paragraph) -> None:
        paragraph = self._footnotes.add(block.note)
        mark = paragraph.add_run("" if self._counts_notes else block.marker[0].text)
        mark._r.style = MARK_STYLE
        if self._counts_notes:
            mark._r.append(element("footnoteRef"))
        self._fill(paragraph, (Run(" "), *block.runs), block.right_to_left)

    def add_picture(self, block: Picture) -> None:
        box = block.start.box
        scale = min(1, self._room[0] / box.width, self._room[1] / box.height)
        run = self._new_paragraph(None).add_run()
        shape = run.add_picture(BytesIO(block.content), Pt(box.width * scale), Pt(box.height * scale))
        shape._inline.docPr.set("descr", block.description)

    def add_table(self, block: TableBlock) -> None:
        height = max(cell.row + cell.rowspan for cell in block.cells)
        width = max(cell.col + cell.colspan for cell in block.cells)
        if width > MOST_COLUMNS:
            for row in rows_of_runs(block):
                self._fill(self._new_paragraph(None), [run for runs in row for run in (*runs, Run("\t"))][:-1], False)
            return
        table = self._document.add_table(height, width, "Table Grid")
        self._end._p.addprevious(table._tbl)
        places = [row.cells for row in table.rows]
        for col, share in enumerate(_column_shares(block, width)):
            for sized in (table.columns[col], *(row[col] for row in places)):
                sized.width = Pt(share * self._room[0])
        for cell in block.cells:
            place = places[cell.row][cell.col]
            if cell.rowspan * cell.colspan > 1:
                place = place.merge(places[cell.row + cell.rowspan - 1][cell.col + cell.colspan - 1])
            self._fill(place.paragraphs[0], cell.runs, reads_right_to_left(_text(cell.runs)))
        for header in table.rows[: block.header_rows]:
            header._tr.get_or_add_trPr().append(element("tblHeader"))
        self._new_paragraph(None)  # two tables with nothing between them would become one

    def finished(self) -> bytes:
        self._document.element.body.remove(self._end._p)
        content = BytesIO()
        self._document.save(content)
        return content.getvalue()

    def _new_paragraph(self, style: str | None) -> WordParagraph:
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._style_ids[style] if style else None
        return paragraph

    def _fill(self, paragraph: WordParagraph, runs: Sequence[Run], right_to_left: bool) -> None:
        if right_to_left:
            paragraph._p.get_or_add_pPr().insert_element_before(element("bidi"), "w:spacing", "w:ind", "w:jc")
        add_runs(paragraph, runs, self._counts_notes, self._languages.foreign(_text(runs)))

    def _set_styles(self) -> None:
        styles = self._document.styles
        code = styles.add_style("Code", WD_STYLE_TYPE.PARAGRAPH)
        code.font.name, code.font.size, code.paragraph_format.line_spacing = MONOSPACED_FONT, CODE_SIZE, 1
        for name in ("Caption", *(f"Heading {level}" for level in range(1, 7))):
            styles[name].font.color.rgb = RGBColor(0, 0, 0)  # the template's are blue
        styles["Caption"].font.bold = False
