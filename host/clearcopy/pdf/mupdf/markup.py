"""What comments say without any text: that words are struck out, or that the page is stamped."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pymupdf import mupdf

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph, Source, Style
from clearcopy.pdf.mupdf.objects import entries, forms_in, get, name_at
from clearcopy.pdf.mupdf.paths import box_of

PENS = (mupdf.PDF_ANNOT_LINE, mupdf.PDF_ANNOT_INK, mupdf.PDF_ANNOT_POLY_LINE)
# Points by which a line that is drawn by hand may waver.
WAVER = 5.0
# The stamps of the PDF standard and of Acrobat, which puts two letters before their names.
STAMP = re.compile(
    r"(?:S[BH])?((?:Not)?Approved|(?:Not)?ForPublicRelease|ForComment|AsIs|Confidential|Departmental|Draft|Experimental"
    r"|Expired|Final|Sold|TopSecret|Completed|InformationOnly|PreliminaryResults|Void|Rejected|Accepted|InitialHere"
    r"|SignHere|Witness)"
)
STAMP_SIZE = 10.0  # points; that of body text, so that it is no heading
# Forms within a stamp's form, as deep as programs nest them.
DEEPEST = 4


def marked_stretches(annotation: Any) -> list[Box]:
    """Each line of text that it applies to."""
    quads = (mupdf.pdf_annot_quad_point(annotation, at) for at in range(mupdf.pdf_annot_quad_point_count(annotation)))
    return [box_of(mupdf.fz_rect_from_quad(quad)) for quad in quads] or [box_of(mupdf.pdf_annot_rect(annotation))]


def strike_outs(annotations: Sequence[Any]) -> list[Box]:
    struck = (each for each in annotations if mupdf.pdf_annot_type(each) == mupdf.PDF_ANNOT_STRIKE_OUT)
    return [box for annotation in struck for box in marked_stretches(annotation)]


def pen_lines(annotations: Sequence[Any]) -> list[Box]:
    """The level and upright ones, as thin rules. An arrow points at words, and doesn't strike them."""
    lines = []
    for annotation in annotations:
        has_arrow = any(
            mupdf.pdf_to_name(mupdf.pdf_array_get(get(mupdf.pdf_annot_obj(annotation), "LE"), end)).endswith("Arrow")
            for end in (0, 1)
        )
        if mupdf.pdf_annot_type(annotation) not in PENS or has_arrow:
            continue
        for box in (Box.around(Box(p.x, p.y, p.x, p.y) for p in stroke) for stroke in _strokes(annotation) if stroke):
            x, y = box.centre
            if box.height < WAVER < box.width:
                lines.append(Box(box.x0, y, box.x1, y).grown(0.2))
            elif box.width < WAVER < box.height:
                lines.append(Box(x, box.y0, x, box.y1).grown(0.2))
    return lines


def _strokes(pen: Any) -> Iterator[list[Any]]:
    kind = mupdf.pdf_annot_type(pen)
    if kind == mupdf.PDF_ANNOT_LINE:
        ends = [mupdf.FzPoint(), mupdf.FzPoint()]
        mupdf.pdf_annot_line(pen, *ends)
        yield ends
    elif kind == mupdf.PDF_ANNOT_POLY_LINE:
        yield [mupdf.pdf_annot_vertex(pen, at) for at in range(mupdf.pdf_annot_vertex_count(pen))]
    else:
        for stroke in range(mupdf.pdf_annot_ink_list_count(pen)):
            count = mupdf.pdf_annot_ink_list_stroke_count(pen, stroke)
            yield [mupdf.pdf_annot_ink_list_stroke_vertex(pen, stroke, at) for at in range(count)]


def stamp_words(annotation: Any, comment: int) -> Glyph | None:
    """A standard stamp's letters are outlines, but its name tells them. One that holds a picture may have any name."""
    source = mupdf.pdf_annot_obj(annotation)
    named = STAMP.fullmatch(name_at(source, "Name"))
    if mupdf.pdf_annot_type(annotation) != mupdf.PDF_ANNOT_STAMP or not named or _has_picture(get(source, "AP", "N")):
        return None
    box, words = box_of(mupdf.pdf_bound_annot(annotation)), re.sub(r"\B(?=[A-Z])", " ", named[1]).upper()
    return Glyph(words, Point(box.x0, box.centre.y), box.width, Style(STAMP_SIZE), source=Source.DRAWN, comment=comment)


def _has_picture(form: Any, depth: int = 0) -> bool:
    resources = get(form, "Resources")
    if depth == DEEPEST or any(name_at(each, "Subtype") == "Image" for _, each in entries(get(resources, "XObject"))):
        return True
    return any(_has_picture(inner, depth + 1) for _, inner in forms_in(resources)[:DEEPEST])
