"""The new PDF, which takes pages from one source after another."""

from codecs import BOM_UTF16_BE
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from pikepdf import Dictionary, Pdf, String

from clearcopy.pdf.assembly.bookmarks import BookmarkTree, NewBookmark, write_outline
from clearcopy.pdf.assembly.carrier import Carrier
from clearcopy.pdf.assembly.fields import FieldTree, NewForm
from clearcopy.pdf.assembly.labels import Label, labels_of, write_labels
from clearcopy.pdf.assembly.objects import as_bytes, as_list, tree_entries
from clearcopy.pdf.assembly.source import Loss, SourcePdf

# Names in one leaf of a name tree.
LEAF = 1000


class Index:
    """What is tied to a source's pages. It is read once, however many parts are made."""

    def __init__(self, source: SourcePdf) -> None:
        self.source = source
        self.fields, self.outline, self.labels = FieldTree(source), BookmarkTree(source), labels_of(source)
        self.attachments = list(tree_entries(source.names.get("/EmbeddedFiles"), "/Names"))
        if not source.is_whole and (self.attachments or "/AF" in source.catalogue):
            source.losses.add(Loss.ATTACHMENTS)


class Volume:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self.version = "1.3"
        self._form = NewForm()
        self._bookmarks: list[NewBookmark] = []
        self._labels: list[Label | None] = []
        self._trees: dict[str, dict[bytes, Any]] = {"/Dests": {}, "/EmbeddedFiles": {}}
        self._associated_files: list[Any] = []

    def add(self, index: Index, pages: Sequence[int]) -> Carrier:
        """`pages` count from 0. The carrier can bring more of the source along."""
        source, start = index.source, len(self._labels)
        entries = [source.detach(page) for page in pages]
        self.pdf.add_pages_from(source.pdf, pages, outlines="ignore")
        copies = {page: copy.obj for page, copy in zip(pages, self.pdf.pages[start:], strict=True)}
        carrier = Carrier(source, self.pdf, copies, index.fields.on_pages)
        index.fields.carry(carrier, self._form)
        for page, own in zip(pages, entries, strict=True):
            carrier.fill(copies[page], own.items())
            for name in source.names_on.get(page, ()):  # other documents link to these
                self._enter("/Dests", name, carrier.destination(String(name)))
        self._bookmarks += index.outline.carried(carrier)
        self._labels += [index.labels[page] for page in pages]
        if source.is_whole:
            for name, file in index.attachments:
                self._enter("/EmbeddedFiles", as_bytes(name), carrier.carried(file))
            self._associated_files += as_list(carrier.carried(source.catalogue.get("/AF")))
        if source.trimmer.met_damage:
            source.losses.add(Loss.UNTRIMMED)
        self.version = max(self.version, source.version)
        return carrier

    def finish(self) -> None:
        catalogue = self.pdf.Root
        if len(self._form.dictionary.Fields):
            catalogue.AcroForm = self.pdf.make_indirect(self._form.dictionary)
        if self._bookmarks:
            write_outline(self.pdf, self._bookmarks)
        if any(self._labels):
            write_labels(self.pdf, self._labels)
        if self._associated_files:
            catalogue.AF = self._associated_files
        if trees := {kind: self._name_tree(entries) for kind, entries in self._trees.items() if entries}:
            catalogue.Names = Dictionary(trees)

    def _enter(self, tree: str, name: bytes, value: Any) -> None:
        """A name that an earlier file has taken gets a number."""
        encoding = "utf-16-be" if name.startswith(BOM_UTF16_BE) else "ascii"
        numbered = (name + f" ({number})".encode(encoding) for number in count(2))
        if value is not None:
            self._trees[tree][next(each for each in chain([name], numbered) if each not in self._trees[tree])] = value

    def _name_tree(self, entries: dict[bytes, Any]) -> Any:
        """In leaves, since PDF/A-1 allows no long array."""
        names, leaves = sorted(entries), []
        for start in range(0, len(names), LEAF):
            some = names[start : start + LEAF]
            flat = [part for name in some for part in (String(name), entries[name])]
            leaves.append(self.pdf.make_indirect(Dictionary(Names=flat, Limits=[String(some[0]), String(some[-1])])))
        return self.pdf.make_indirect(Dictionary(Kids=leaves) if len(leaves) > 1 else Dictionary(Names=flat))
