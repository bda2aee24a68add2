"""Gives a page its own copies of fonts, with other ToUnicode maps.

The originals stay as they are for the pages that are not repaired: a right map there could reveal blacked-out text.
"""

import re
from collections.abc import Mapping
from typing import Any

from pymupdf import mupdf

from clearcopy.model.repair import PageRepair
from clearcopy.pdf.mupdf.objects import (
    copy_of,
    data_of,
    entries,
    forms_in,
    get,
    items,
    new_repetitive_stream,
    new_stream,
    number_of,
    resources_of,
)
from clearcopy.pdf.writing import cmaps
from clearcopy.pdf.writing.fonts import is_composite, is_embedded
from clearcopy.runtime.limits import MAX_NESTING

# Viewers copy a marked span's stated text whatever its font says. Under another key it is ignored.
STATED_TEXT, IGNORED_KEY = re.compile(rb"/ActualText(?=[\s(<])"), b"/FormerText"


class Rebinder:
    def __init__(self, pdf: Any, maps: Mapping[int, Mapping[int, str]]) -> None:
        self._pdf, self._maps = pdf, maps
        self._fonts: dict[tuple[int, bool], Any] = {}
        self._forms: dict[object, Any] = {}
        self._silent_maps: dict[int, Any] = {}

    def rebind(self, page: Any, page_repair: PageRepair) -> None:
        """Afterwards the page has resources, and a list of fonts, that no other page shares."""
        resources, _ = self._resources(resources_of(page), page_repair, 0)
        mupdf.pdf_dict_puts(page, "Resources", resources)
        contents = mupdf.pdf_new_array(self._pdf, 2)
        for stream in items(get(page, "Contents")):
            unstated = _unstated(stream) if page_repair.silences else None
            mupdf.pdf_array_push(contents, stream if unstated is None else new_stream(self._pdf, unstated))
        mupdf.pdf_dict_puts(page, "Contents", contents)

    def _resources(self, old: Any, page_repair: PageRepair, depth: int) -> tuple[Any, bool]:
        """A copy, and whether it differs."""
        new, differs = copy_of(self._pdf, old), False
        changes = {
            "Font": [(name, self._font(font, page_repair)) for name, font in entries(get(old, "Font"))],
            "XObject": [(name, self._form(form, page_repair, depth)) for name, form in forms_in(old)],
            "Properties": [(name, self._span(each, page_repair)) for name, each in entries(get(old, "Properties"))],
        }
        for kind, replacements in changes.items():
            changed = [(name, replacement) for name, replacement in replacements if replacement is not None]
            if changed or kind == "Font":
                listed = copy_of(self._pdf, get(old, kind))
                for name, replacement in changed:
                    mupdf.pdf_dict_put(listed, name, replacement)
                mupdf.pdf_dict_puts(new, kind, listed)
            differs |= bool(changed)
        return new, differs

    def _font(self, font: Any, page_repair: PageRepair) -> Any:
        number = number_of(font)
        is_spared = number in page_repair.spared if number else not is_embedded(font) and bool(page_repair.spared)
        if not mupdf.pdf_is_dict(font) or (is_spared if page_repair.silences else number not in page_repair.maps):
            return None
        key = number, page_repair.silences
        if not number or key not in self._fonts:
            code_bytes = 2 if is_composite(font) else 1
            copy = mupdf.pdf_copy_dict(font)
            mupdf.pdf_dict_puts(copy, "ToUnicode", self._map(number, code_bytes, page_repair.silences))
            self._fonts[key] = mupdf.pdf_add_object(self._pdf, copy)
        return self._fonts[key]

    def _map(self, font: int, code_bytes: int, is_silent: bool) -> Any:
        if not is_silent:
            return new_stream(self._pdf, cmaps.of_codes(self._maps[font], code_bytes))
        if code_bytes not in self._silent_maps:
            self._silent_maps[code_bytes] = new_repetitive_stream(self._pdf, cmaps.silent(code_bytes))
        return self._silent_maps[code_bytes]

    def _form(self, form: Any, page_repair: PageRepair, depth: int) -> Any:
        key = number_of(form), page_repair.silences, page_repair.spared, frozenset(page_repair.maps)
        if key not in self._forms and depth < MAX_NESTING:
            self._forms[key] = None  # a form may list itself
            resources, differs = self._resources(get(form, "Resources"), page_repair, depth + 1)
            unstated = _unstated(form) if page_repair.silences else None
            if differs or unstated is not None:
                dictionary = mupdf.pdf_copy_dict(form)
                if differs:
                    mupdf.pdf_dict_puts(dictionary, "Resources", resources)
                self._forms[key] = new_stream(self._pdf, unstated or data_of(form), dictionary)
        return self._forms.get(key)

    def _span(self, properties: Any, page_repair: PageRepair) -> Any:
        if not (page_repair.silences and get(properties, "ActualText").m_internal):
            return None
        copy = mupdf.pdf_copy_dict(properties)
        mupdf.pdf_dict_dels(copy, "ActualText")
        return copy


def _unstated(stream: Any) -> bytes | None:
    """None if the content states no text."""
    content, count = STATED_TEXT.subn(IGNORED_KEY, data_of(stream))
    return content if count else None
