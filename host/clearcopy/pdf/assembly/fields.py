"""Annotations, and the form that some of them are fields of."""

import re
from collections.abc import Container, Iterator
from itertools import count
from typing import Any

from pikepdf import Array, Dictionary, Name, String

from clearcopy.pdf.assembly.carrier import Carrier
from clearcopy.pdf.assembly.objects import ObjectKey, as_dictionary, as_list
from clearcopy.pdf.assembly.source import Loss, SourcePdf
from clearcopy.runtime.progress import checkpoint

FONT_IN_STYLE = re.compile(rb"/[^\s/]+(?=\s+[-+.\d]+\s+Tf)")
READ_ONLY, PUSH_BUTTON = 1, 1 << 16  # a field's flags


class FieldTree:
    """A source's fields. A field is kept if it, or one below it, shows on a page that is kept."""

    def __init__(self, source: SourcePdf) -> None:
        self._source = source
        self._fields: dict[ObjectKey, Any] = {}
        self._parents: dict[ObjectKey, ObjectKey] = {}
        annotations = {each.objgen: each for page in source.annotations for each in page}
        self._descend(as_list(source.form.get("/Fields")))
        for annotation in annotations.values():
            if annotation.get("/Subtype") == Name.Widget:
                self._ascend(annotation)
        for field in self._fields.values():
            if "/ByteRange" in as_dictionary(field.get("/V")):
                _keep_only_looks(field)
        self._order = {key: at for at, key in enumerate(self._fields)}
        self._calculated = {key: at for at, key in enumerate(_keys(source.form.get("/CO")))}
        self.on_pages = annotations.keys() | self._fields.keys()
        if not source.is_whole and self._fields.keys() - self._with_ancestors(list(annotations)):
            source.losses.add(Loss.UNPLACED_FIELDS)

    def carry(self, carrier: Carrier, form: "NewForm") -> None:
        annotations = {each.objgen: each for index in carrier.pages for each in self._source.annotations[index]}
        kept = self._fields if self._source.is_whole else self._with_ancestors(list(annotations))
        fields = {key: self._fields[key] for key in sorted(kept, key=self._order.__getitem__)}
        copies = {key: carrier.admit(original) for key, original in (annotations | fields).items()}
        for key, original in (annotations | fields).items():
            checkpoint()
            left = ("/Kids", "/Parent") if key in fields else ()
            carrier.fill(copies[key], (entry for entry in original.items() if entry[0] not in left))
        for index, page in carrier.pages.items():
            if on_page := self._source.annotations[index]:
                page.Annots = [copies[each.objgen] for each in on_page]
            elif "/Annots" in page:
                del page.Annots
        for key in fields:
            if key in self._parents:
                copies[key].Parent = parent = copies[self._parents[key]]
                if "/Kids" not in parent:
                    parent.Kids = Array()
                parent.Kids.append(copies[key])
        if fields and len(self._source.form):
            calculated = sorted(fields.keys() & self._calculated.keys(), key=self._calculated.__getitem__)
            form.add(carrier, [copies[key] for key in fields], [copies[key] for key in calculated])

    def _descend(self, roots: list[Any]) -> None:
        waiting: list[tuple[Any, ObjectKey | None]] = [(root, None) for root in reversed(roots)]
        while waiting:
            field, parent = waiting.pop()
            if isinstance(field, Dictionary) and field.objgen not in self._fields:
                field = field if field.is_indirect else self._source.pdf.make_indirect(field)
                self._fields[field.objgen] = field
                if parent:
                    self._parents[field.objgen] = parent
                waiting += [(kid, field.objgen) for kid in reversed(as_list(field.get("/Kids")))]

    def _ascend(self, field: Any) -> None:
        """Some forms list a widget and not the field above it, or leave it out of the list. Viewers show it anyway."""
        self._fields.setdefault(field.objgen, field)
        while field.objgen not in self._parents and isinstance(parent := field.get("/Parent"), Dictionary):
            parent = parent if parent.is_indirect else self._source.pdf.make_indirect(parent)
            if field.objgen in self._with_ancestors([parent.objgen]) or parent.get("/Type") == Name.Page:
                return
            self._parents[field.objgen] = parent.objgen
            field = self._fields.setdefault(parent.objgen, parent)

    def _with_ancestors(self, waiting: list[ObjectKey]) -> set[ObjectKey]:
        found = set()
        while waiting:
            if (key := waiting.pop()) in self._fields and key not in found:
                found.add(key)
                waiting += [self._parents[key]] if key in self._parents else []
        return found


class NewForm:
    """The fields of several files, in which one name may stand for different fields or fonts."""

    def __init__(self) -> None:
        self.dictionary: Any = Dictionary(Fields=[], DR=Dictionary(Font=Dictionary()))
        self._names: set[str] = set()

    def add(self, carrier: Carrier, fields: list[Any], calculated: list[Any]) -> None:
        old, new = carrier.source.form, self.dictionary
        roots = [field for field in fields if "/Parent" not in field]
        for key in ("/DA", "/Q"):
            for heir in roots if len(new.Fields) else [new]:
                if key in old and key not in heir:
                    carrier.fill(heir, [(key, old[key])])
        if old.get("/NeedAppearances") is True:
            new.NeedAppearances = True
        if calculated:
            new.CO = [*as_list(new.get("/CO")), *calculated]
        self._add_fonts(carrier, fields)
        named = list(_topmost_named(roots))
        taken = self._names | {_name(field) for field in named}
        renamed = {name: _unused(name, taken) for name in {_name(field) for field in named} & self._names}
        for field in named:
            if _name(field) in renamed:
                field.T = renamed[_name(field)]
                carrier.source.losses.add(Loss.FIELD_NAMES)
        self._names = taken | set(renamed.values())
        new.Fields.extend(roots)

    def _add_fonts(self, carrier: Carrier, fields: list[Any]) -> None:
        fonts = as_dictionary(as_dictionary(carrier.source.form.get("/DR")).get("/Font"))
        known = self.dictionary.DR.Font
        taken = {*known.keys(), *fonts.keys()}
        names = {name: _unused(name, taken) if name in known else name for name in fonts.keys()}  # noqa: SIM118
        carrier.fill(known, ((names[name], font) for name, font in fonts.items()))
        spelled = {old.encode(errors="replace"): new.encode(errors="replace") for old, new in names.items()}
        for field in fields:
            if isinstance(style := field.get("/DA"), String):
                field.DA = String(FONT_IN_STYLE.sub(lambda font: spelled.get(font[0], font[0]), bytes(style)))


def _keep_only_looks(signature: Any) -> None:
    """No signature holds for the new file. Viewers would warn of a broken one, and draw over an empty one."""
    for key in ("/V", "/Lock", "/SV"):
        if key in signature:
            del signature[key]
    signature.FT, signature.Ff = Name.Btn, READ_ONLY | PUSH_BUTTON


def _keys(array: Any) -> list[ObjectKey]:
    return [each.objgen for each in as_list(array) if isinstance(each, Dictionary)]


def _topmost_named(fields: list[Any]) -> Iterator[Any]:
    waiting = list(fields)
    while waiting:
        field = waiting.pop()
        if isinstance(field.get("/T"), String):
            yield field
        else:
            waiting += as_list(field.get("/Kids"))


def _name(field: Any) -> str:
    try:
        return str(field.T)
    except UnicodeDecodeError:
        return bytes(field.T).decode("latin-1")


def _unused(name: str, taken: Container[str]) -> str:
    return next(candidate for number in count(2) if (candidate := f"{name}_{number}") not in taken)
