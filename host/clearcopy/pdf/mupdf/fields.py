"""A form's fields: where they are, and whether they are ticked."""

from collections.abc import Iterator
from typing import Any

from pymupdf import mupdf

from clearcopy.pdf.drawing import FieldKind, FormField
from clearcopy.pdf.mupdf.objects import get, name_at
from clearcopy.pdf.mupdf.paths import box_of

CHOICES = (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
WRITTEN = (mupdf.PDF_WIDGET_TYPE_TEXT, mupdf.PDF_WIDGET_TYPE_COMBOBOX, mupdf.PDF_WIDGET_TYPE_LISTBOX)
UNSEEN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW | mupdf.PDF_ANNOT_IS_INVISIBLE


def widgets_of(page: Any) -> Iterator[Any]:
    """Those that a viewer shows."""
    widget = mupdf.pdf_first_widget(mupdf.pdf_page_from_fz_page(page.this))
    while widget.m_internal:
        if not mupdf.pdf_annot_flags(widget) & UNSEEN:
            yield widget
        widget = mupdf.pdf_next_widget(widget)


def field_of(widget: Any) -> FormField:
    return FormField(box_of(mupdf.pdf_bound_annot(widget)), _kind(widget))


def _kind(widget: Any) -> FieldKind:
    kind, source = mupdf.pdf_widget_type(widget), mupdf.pdf_annot_obj(widget)
    if kind in CHOICES:
        return FieldKind.TICKED if _is_on(source) else FieldKind.UNTICKED
    if kind not in WRITTEN:
        return FieldKind.BUTTON
    is_comb = kind == mupdf.PDF_WIDGET_TYPE_TEXT and mupdf.pdf_field_flags(source) & mupdf.PDF_TX_FIELD_IS_COMB
    return FieldKind.COMB if is_comb else FieldKind.TEXT


def _is_on(source: Any) -> bool:
    """The state that it is shown in decides. Without one, only the button of a group that has its value is on."""
    if shown := name_at(source, "AS"):
        return shown != "Off"
    value, looks = mupdf.pdf_to_name(mupdf.pdf_dict_gets_inheritable(source, "V")), get(source, "AP", "N")
    has_states = mupdf.pdf_is_dict(looks) and not mupdf.pdf_is_stream(looks)
    return value not in ("", "Off") and (not has_states or bool(get(looks, value).m_internal))
