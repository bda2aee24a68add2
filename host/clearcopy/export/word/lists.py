"""Lists that Word numbers by itself, starting where the PDF's do."""

from docx.document import Document
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from clearcopy.export.markers import Numbering
from clearcopy.export.word.elements import element

FORMATS = {"": "bullet", "1": "decimal", "a": "lowerLetter", "A": "upperLetter"}
LEVELS = 9  # all that Word has
INDENT = Pt(24)  # for each level


class Lists:
    def __init__(self, document: Document) -> None:
        self._definitions = document.part.numbering_part.element
        self._next_definition = 1 + max(map(int, self._definitions.xpath("w:abstractNum/@w:abstractNumId")))
        self._latest: dict[tuple[int, str], tuple[int, int]] = {}  # by depth and style: the list, and its last value

    def add(self, paragraph: Paragraph, item: Numbering, level: int) -> None:
        depth = min(max(level, 1), LEVELS) - 1
        number, value = self._latest.get((depth, item.style), (0, 0))
        if not number or (item.style and item.value != value + 1):
            number = self._new_list(item)
        self._latest[depth, item.style] = number, item.value
        properties = paragraph._p.get_or_add_pPr().get_or_add_numPr()
        properties.extend([element("ilvl", val=depth), element("numId", val=number)])

    def _new_list(self, first: Numbering) -> int:
        levels = [
            element(
                "lvl",
                element("start", val=first.value),
                element("numFmt", val=FORMATS[first.style]),
                element("lvlText", val=f"%{depth + 1}." if first.style else "•"),
                element("pPr", element("ind", left=INDENT.twips * (depth + 1), hanging=INDENT.twips)),
                ilvl=depth,
            )
            for depth in range(LEVELS)
        ]
        self._definitions.insert(0, element("abstractNum", *levels, abstractNumId=self._next_definition))
        self._next_definition += 1
        return int(self._definitions.add_num(self._next_definition - 1).numId)
