"""Tells the annotations that are part of what a page shows, such as redactions, from comments on it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from pymupdf import mupdf

from clearcopy.model.geometry import Box
from clearcopy.pdf.mupdf.fields import UNSEEN
from clearcopy.pdf.mupdf.markup import marked_stretches
from clearcopy.pdf.mupdf.paths import box_of

ICONS = (mupdf.PDF_ANNOT_TEXT, mupdf.PDF_ANNOT_FILE_ATTACHMENT, mupdf.PDF_ANNOT_SOUND, mupdf.PDF_ANNOT_CARET)
WRITINGS = (mupdf.PDF_ANNOT_FREE_TEXT, mupdf.PDF_ANNOT_STAMP, mupdf.PDF_ANNOT_WATERMARK)
# Grey levels, of 255: of a pen that blacks text out, of a box that is too dark for a note, and of white-out.
BLACK, DARK, WHITE = 80, 170, 250
# The share of a pen's stroke, and of a box, that has such a colour if it is a redaction.
PLAIN, FILLED = 0.8, 0.6
# Pixels along the longer side of the picture that tells.
GLANCE = 64
# A stamp that takes this share of the page is the page: some programs place a scan so.
WHOLE_PAGE = 0.4


def run_without_comments(page: Any, device: Any, matrix: Any, cookie: Any) -> None:
    """Paints the page with its fields and redactions."""
    mupdf.fz_run_page_contents(page.this, device, matrix, cookie)
    mupdf.fz_run_page_widgets(page.this, device, matrix, cookie)
    run_redactions(page, device, matrix, cookie)


def run_redactions(page: Any, device: Any, matrix: Any, cookie: Any) -> list[Any]:
    """Returns the other annotations. What is only marked for redaction is blacked out as well."""
    comments = []
    for annotation in annotations_of(page):
        if mupdf.pdf_annot_type(annotation) == mupdf.PDF_ANNOT_REDACT:
            for box in marked_stretches(annotation):
                _black_out(box, device, matrix)
        elif _is_comment(annotation, page.rect.get_area()):
            comments.append(annotation)
        else:
            mupdf.pdf_run_annot(annotation, device, matrix, cookie)
    return comments


def annotations_of(page: Any) -> Iterator[Any]:
    """Those that a viewer shows."""
    annotation = mupdf.pdf_first_annot(mupdf.pdf_page_from_fz_page(page.this))
    while annotation.m_internal:
        if not mupdf.pdf_annot_flags(annotation) & UNSEEN:
            yield annotation
        annotation = mupdf.pdf_next_annot(annotation)


def marked_for_redaction(page: Any) -> list[Box]:
    marked = (each for each in annotations_of(page) if mupdf.pdf_annot_type(each) == mupdf.PDF_ANNOT_REDACT)
    return [box for annotation in marked for box in marked_stretches(annotation)]


def _black_out(box: Box, device: Any, matrix: Any) -> None:
    path = mupdf.fz_new_path()
    mupdf.fz_rectto(path, *box)
    black = mupdf.new_floats(1)  # which starts at nought
    mupdf.fz_fill_path(device, path, 0, matrix, mupdf.fz_device_gray(), black, 1.0, mupdf.FzColorParams())
    mupdf.delete_floats(black)


def _is_comment(annotation: Any, page_area: float) -> bool:
    kind, box = mupdf.pdf_annot_type(annotation), box_of(mupdf.pdf_bound_annot(annotation))
    if kind == mupdf.PDF_ANNOT_STAMP and box.area > WHOLE_PAGE * page_area:
        return False
    if kind in ICONS or not box.area:
        return True
    scale = GLANCE / max(box.width, box.height)
    pixmap = mupdf.pdf_new_pixmap_from_annot(
        annotation, mupdf.fz_scale(scale, max(scale, 8 / box.height)), mupdf.fz_device_gray(), mupdf.FzSeparations(), 1
    )
    grey, alpha = np.frombuffer(mupdf.fz_pixmap_samples_memoryview(pixmap), np.uint8).reshape(-1, 2).T
    paint = grey[alpha > WHITE]
    if kind in WRITINGS:
        return bool((paint < DARK).sum() <= FILLED * len(grey))
    if kind == mupdf.PDF_ANNOT_SQUARE:
        return len(paint) <= FILLED * len(grey)
    return bool(max((paint < BLACK).sum(), (paint > WHITE).sum()) <= PLAIN * len(paint))
