"""Page labels: the numbers that a viewer shows, such as iv or A-3."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from pikepdf import Dictionary, Name, Pdf, String

from clearcopy.pdf.assembly.objects import as_bytes, as_dictionary, tree_entries
from clearcopy.pdf.assembly.source import SourcePdf

STYLES = (Name.D, Name.R, Name.r, Name.A, Name.a)


class Label(NamedTuple):
    style: str  # empty where the prefix is all
    prefix: bytes
    number: int


def labels_of(source: SourcePdf) -> list[Label | None]:
    entries = tree_entries(source.catalogue.get("/PageLabels"), "/Nums")
    ranges = {start: as_dictionary(rule) for start, rule in entries if isinstance(start, int)}
    starts = sorted(ranges)

    def label(index: int) -> Label | None:
        if not (at := bisect_right(starts, index)):
            return Label("/D", b"", index + 1) if "/PageLabels" in source.catalogue else None
        rule = ranges[starts[at - 1]]
        style, prefix = rule.get("/S"), rule.get("/P")
        number = rule.get_int("/St", 1) + index - starts[at - 1]
        return Label(str(style) if style in STYLES else "", as_bytes(prefix), number)

    return [label(index) for index in range(len(source.pages))]


def write_labels(pdf: Pdf, labels: Sequence[Label | None]) -> None:
    """A page that had no label shows its place in the new file."""
    ranges: list[Any] = []
    expected = None
    for index, given in enumerate(labels):
        label = given or Label("/D", b"", index + 1)
        if label != expected:
            rule = Dictionary(St=label.number, P=String(label.prefix))
            if label.style:
                rule.S = Name(label.style)
            ranges += [index, rule]
        expected = label._replace(number=label.number + 1)
    pdf.Root.PageLabels = Dictionary(Nums=ranges)
