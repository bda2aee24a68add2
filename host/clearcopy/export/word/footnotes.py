"""The part of a Word file that holds its footnotes."""

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.parts.story import StoryPart
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from clearcopy.export.word.elements import element

NOTE_SIZE = Pt(9)
MARK_STYLE = "FootnoteReference"


class Footnotes:
    def __init__(self, document: Document) -> None:
        separators = [
            element("footnote", element("p", element("r", element(kind))), type=kind, id=number)
            for number, kind in enumerate(("separator", "continuationSeparator"), -1)
        ]
        notes = element("footnotes", *separators)
        self.part = StoryPart(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes, document.part.package)
        document.part.relate_to(self.part, RELATIONSHIP_TYPE.FOOTNOTES)
        mark = document.styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
        mark.style_id, mark.font.superscript = MARK_STYLE, True
        self._style = document.styles.add_style("footnote text", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
        self._style.style_id = "FootnoteText"
        self._style.font.size = NOTE_SIZE
        self._style.paragraph_format.space_after = 0

    def add(self, number: int) -> Paragraph:
        """The note's paragraph, still empty."""
        content = element("p", element("pPr", element("pStyle", val=self._style.style_id)))
        self.part.element.append(element("footnote", content, id=number))
        return Paragraph(content, self)
