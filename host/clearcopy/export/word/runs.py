"""Styled text in a Word paragraph."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from docx.enum.text import WD_COLOR_INDEX
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.shared import RGBColor
from docx.text.paragraph import Paragraph
from docx.text.run import Run as WordRun

from clearcopy.export.maths.as_text import with_plain_formulas_as_text
from clearcopy.export.maths.omml import to_omml
from clearcopy.export.spans import spans
from clearcopy.export.word.elements import element
from clearcopy.export.word.footnotes import MARK_STYLE
from clearcopy.language.characters import RIGHT_TO_LEFT
from clearcopy.model.blocks import Formula, Look, Run, Shift

MONOSPACED_FONT = "Courier New"
LATIN_STRETCH = re.compile(r"([A-Za-zÀ-ɏ](?:[ -~À-ɏ]*[A-Za-zÀ-ɏ0-9])?)")
LINK_COLOUR = RGBColor(0x05, 0x63, 0xC1)


def add_runs(paragraph: Paragraph, runs: Iterable[Run], counts_notes: bool, language: Mapping[str, str]) -> None:
    """`counts_notes` leaves it to Word to number the footnotes. `language` is empty if it is the document's."""
    for is_doubtful, group in groupby(with_plain_formulas_as_text(runs), key=lambda run: run.doubt is not None):
        for text, look, formula in spans(group):
            if formula:
                add_formula(paragraph, formula)
                continue
            if look.note:
                _add_reference(paragraph, text, look.note, counts_notes)
                continue
            for piece, right_to_left in _by_direction(text):
                run = paragraph.add_run(piece)
                _style(run, look, right_to_left)
                if is_doubtful:
                    run.font.highlight_color = WD_COLOR_INDEX.YELLOW
                if look.link:
                    _link(paragraph, run, look.link)
                if language:  # last, as the format orders a run's properties
                    run._r.get_or_add_rPr().append(element("lang", **language))


def add_formula(paragraph: Paragraph, formula: Formula, is_displayed: bool = False) -> None:
    paragraph._p.append(parse_xml(to_omml(formula, is_displayed)))


def _by_direction(text: str) -> list[tuple[str, bool]]:
    """Word takes a run's direction from its flag, so Latin words among right-to-left ones need runs of their own."""
    if not RIGHT_TO_LEFT.search(text):
        return [(text, False)]
    return [(piece, at % 2 == 0) for at, piece in enumerate(LATIN_STRETCH.split(text)) if piece]


def _style(run: WordRun, look: Look, right_to_left: bool) -> None:
    font = run.font
    if look.bold:
        font.bold = font.cs_bold = True
    if look.italic:
        font.italic = font.cs_italic = True
    if look.struck:
        font.strike = True
    if look.monospaced:
        font.name = MONOSPACED_FONT
    if look.shift is Shift.SUPER:
        font.superscript = True
    elif look.shift is Shift.SUB:
        font.subscript = True
    if right_to_left:
        font.rtl = True


def _link(paragraph: Paragraph, run: WordRun, address: str) -> None:
    run.font.underline, run.font.color.rgb = True, LINK_COLOUR
    link = element("hyperlink", run._r)
    link.set(qn("r:id"), paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    paragraph._p.append(link)


def _add_reference(paragraph: Paragraph, label: str, number: int, is_counted: bool) -> None:
    run = paragraph.add_run()
    run._r.style = MARK_STYLE
    if is_counted:
        run._r.append(element("footnoteReference", id=number))
    else:
        run._r.append(element("footnoteReference", customMarkFollows=1, id=number))
        run.add_text(label)
