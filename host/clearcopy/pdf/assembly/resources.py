"""Cuts resources down to what is drawn with them. Many producers give all pages one list of every page's pictures.

qpdf's own pruning leaves patterns, masks and marked content in, and copies the whole list for each page.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pikepdf import Dictionary, Name, Object, PdfError, Stream, StreamDecodeLevel

from clearcopy.pdf.assembly.objects import ObjectKey, as_dictionary, as_list

# Searching errs towards keeping, where parsing would stop at the first damage and blank the rest of the page.
NAME = re.compile(rb"(/[^\0\t\n\f\r /<>\[\](){}%]*)((?:[\0\s]|%[^\r\n]*+)*+Do)?")
ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
KINDS = ("/Font", "/ExtGState", "/ColorSpace", "/Pattern", "/Shading", "/Properties")
UNNAMED_COLOUR_SPACES = ("/DefaultGray", "/DefaultRGB", "/DefaultCMYK")

# The kinds of resource that a name may stand for, and the name.
Need = tuple[tuple[str, ...], str]


class Trimmer:
    def __init__(self) -> None:
        self.met_damage = False
        self._borrowed: dict[ObjectKey, set[Need]] = {}

    def trim_page(self, page: Any, annotations: Iterable[Any]) -> None:
        appearances = [stream for each in annotations for stream in _appearances(each)]
        borrowed = {need for stream in appearances for need in self.trim(stream)}
        contents = page.get("/Contents")
        self._trim(page, as_list(contents) or [contents], borrowed)

    def trim(self, resource: Any) -> set[Need]:
        """Returns what it draws with but doesn't list. Viewers look that up in the resources of whatever draws it."""
        if not isinstance(resource, Dictionary | Stream):
            return set()
        if resource.is_indirect:
            if resource.objgen in self._borrowed:
                return self._borrowed[resource.objgen]
            self._borrowed[resource.objgen] = set()  # it may draw itself
        self._borrowed[resource.objgen] = borrowed = self._borrowed_by(resource)
        return borrowed

    def _borrowed_by(self, resource: Any) -> set[Need]:
        if resource.get("/Subtype") == Name.Type3:
            return self._trim(resource, list(as_dictionary(resource.get("/CharProcs")).values()), set())
        if isinstance(resource, Dictionary):  # a graphics state draws with its mask and its font
            parts = [as_dictionary(resource.get("/SMask")).get("/G"), *as_list(resource.get("/Font"))[:1]]
            return {need for part in parts for need in self.trim(part)}
        if resource.get("/Subtype") == Name.Form or "/BBox" in resource:
            return self._trim(resource, [resource], set())
        space = resource.get("/ColorSpace")
        return _needs(space.unparse(resolved=True)) if isinstance(space, Name) else set()

    def _trim(self, owner: Any, streams: list[Any], borrowed: set[Need]) -> set[Need]:
        try:
            parts = [each.read_bytes(StreamDecodeLevel.specialized) for each in streams if isinstance(each, Stream)]
        except PdfError:
            self.met_damage = True
            return set()
        resources, kept, lacking = as_dictionary(owner.get("/Resources")), Dictionary(), set()
        listed = {kind: as_dictionary(resources.get(kind)) for kind in ("/XObject", *KINDS)}
        seen = _needs(b"\n".join(parts)) | borrowed | {(("/ColorSpace",), name) for name in UNNAMED_COLOUR_SPACES}
        waiting = sorted(seen)
        while waiting:
            kinds, name = need = waiting.pop()
            found = [(kind, listed[kind][name]) for kind in kinds if name in listed[kind]]
            if not found:
                lacking.add(need)
            for kind, resource in (each for each in found if each[1] is not None):
                if kind not in kept:
                    kept[kind] = Dictionary()
                kept[kind][name] = resource
                more = self.trim(resource) - seen
                seen |= more
                waiting += more
        if "/Resources" in owner:
            owner.Resources = kept
        return lacking


def _needs(content: bytes) -> set[Need]:
    return {(("/XObject",) if is_drawn else KINDS, _key(name)) for name, is_drawn in set(NAME.findall(content))}


def _key(name: bytes) -> str:
    """As pikepdf spells a dictionary's keys."""
    return ESCAPE.sub(lambda found: bytes([int(found[1], 16)]), name).decode(errors="surrogateescape")


def _appearances(annotation: Any) -> Iterator[Object]:
    for look in as_dictionary(annotation.get("/AP")).values():
        yield from [look] if isinstance(look, Stream) else as_dictionary(look).values()
