"""Copies annotations, fields and actions. They may point anywhere, and only ties among what is kept come along."""

from collections.abc import Iterable, Set
from typing import Any

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream, String

from clearcopy.pdf.assembly.objects import ObjectKey
from clearcopy.pdf.assembly.source import Loss, SourcePdf
from clearcopy.runtime.limits import MAX_NESTING

# Objects of these types, and entries with these keys, lead to the whole document.
WHOLE_DOCUMENT = {"/Catalog", "/Pages", "/Page", "/StructTreeRoot", "/StructElem", "/Thread", "/Bead", "/DPart"}
WAYS_OUT = {"/SD", "/SE", "/StructParent", "/StructParents", "/B", "/DPart"}


class Carrier:
    def __init__(self, source: SourcePdf, target: Pdf, pages: dict[int, Any], on_pages: Set[ObjectKey]) -> None:
        """`pages` are the copies, by the originals' indices. What is `on_pages` is copied only if it is admitted."""
        self.source, self.target, self.pages = source, target, pages
        self._on_pages = on_pages
        self._copies: dict[ObjectKey, Any] = {source.pages[index].objgen: page for index, page in pages.items()}

    def admit(self, original: Any) -> Any:
        """Its copy, which is empty until it is filled."""
        if original.objgen not in self._copies:
            self._copies[original.objgen] = self.target.make_indirect(Dictionary())
        return self._copies[original.objgen]

    def fill(self, copy: Any, entries: Iterable[tuple[str, Any]], depth: int = 0) -> None:
        for key, value in entries:
            if key not in WAYS_OUT:
                carried = self.destination(value) if key == "/Dest" else self.carried(value, depth + 1)
                if carried is not None:
                    copy[key] = carried

    def destination(self, value: Any) -> Array | None:
        """Always spelled out, since two files may use one name."""
        if not (place := self.source.place_of(value)):
            return None
        index, view = place
        if index not in self.pages:
            self.source.losses.add(Loss.LINKS)
            return None
        return Array([self.pages[index], *map(self.carried, view)])

    def carried(self, value: Any, depth: int = 0) -> Any:
        """None for what stays behind."""
        if not isinstance(value, Object):
            return value
        if isinstance(value, Name | String):
            return Object.parse(value.unparse(resolved=True))
        if value.objgen in self._copies:
            return self._copies[value.objgen]
        if value.objgen in self._on_pages or depth > MAX_NESTING:
            return None
        if isinstance(value, Array):
            return self._array(value, depth)
        if not isinstance(value, Dictionary | Stream):
            return None
        kind = value.get("/Type")
        if isinstance(kind, Name) and kind.unparse(resolved=True).decode() in WHOLE_DOCUMENT:
            return None
        if not self.source.is_whole and "/Resources" in value:
            self.source.trimmer.trim(value)
        if isinstance(value, Stream) or (value.is_indirect and kind in (Name.OCG, Name.Font)):
            return self.target.copy_foreign(value)  # the same copy as the pages draw with
        return self._dictionary(value, depth)

    def _array(self, original: Any, depth: int) -> Any:
        copy = self._remembered(original, Array())
        for item in original:
            if (carried := self.carried(item, depth + 1)) is not None or item is None:
                copy.append(carried)
        return copy

    def _dictionary(self, original: Any, depth: int) -> Any:
        entries, action = dict(original.items()), original.get("/S")
        destination = self.destination(entries.pop("/D", None)) if action == Name.GoTo else None
        if action == Name.Thread or (action == Name.GoTo and destination is None):
            return None
        copy = self._remembered(original, Dictionary() if destination is None else Dictionary(D=destination))
        self.fill(copy, entries.items(), depth)
        return copy

    def _remembered(self, original: Any, copy: Object) -> Any:
        if original.is_indirect:
            copy = self._copies[original.objgen] = self.target.make_indirect(copy)
        return copy
