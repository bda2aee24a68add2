"""A PDF that pages are taken from. It is changed in memory, so that a page's copy pulls no other page along."""

from collections import defaultdict
from enum import StrEnum
from typing import Any

from pikepdf import Array, Dictionary, Name, Pdf, String

from clearcopy.pdf.assembly.objects import ObjectKey, as_bytes, as_dictionary, as_list, tree_entries
from clearcopy.pdf.assembly.resources import Trimmer
from clearcopy.runtime.progress import checkpoint

# A page's entries that qpdf copies.
DRAWING = {"/Type", "/Parent", "/Contents", "/Resources", "/Group", "/Rotate", "/UserUnit"}
BOXES = {"/MediaBox", "/CropBox", "/BleedBox", "/TrimBox", "/ArtBox"}
# The other entries that are about the one page. An editor's private ones can hold the whole document.
OWN = {"/AA", "/AF", "/BoxColorInfo", "/Dur", "/OutputIntents", "/PresSteps", "/Tabs", "/Thumb", "/Trans", "/VP"}
LATER_VERSIONS = [Name(f"/{version}") for version in ("1.4", "1.5", "1.6", "1.7", "2.0")]


class Loss(StrEnum):
    TAGS = "The structure tags, which screen readers use, are not kept."
    THREADS = "The article threads are not kept."
    SCRIPTS = "The document's scripts are not kept, so a form may no longer calculate."
    XFA = "The XFA version of the form is not kept. Its ordinary fields are."
    PORTFOLIO = "The portfolio's layout is not kept."
    LAYER_SETS = "The layers keep their default state, and the other presets are not kept."
    ATTACHMENTS = "The attached files are left out, since they belong to the whole document."
    LINKS = "Links to pages that are not in the same file no longer lead anywhere."
    UNPLACED_FIELDS = "Form fields that are on no page are left out."
    FIELD_NAMES = "Form fields are renamed where an earlier file has their names, so that each keeps its own value."
    METADATA = "The title, author and other metadata are not kept."
    STANDARD = "The new file does not claim to be PDF/A, PDF/UA or PDF/X."
    TAGGED_STANDARD = "Without tags, the new file claims neither PDF/UA nor level A of PDF/A."
    COLOUR_PROFILE = "The colour profile for printing is not kept, since the other files don't share it."
    RESTRICTIONS = "The limits on printing, copying or changing are not kept."
    UNTRIMMED = "A page's content is damaged, so the new file may hold pictures that only other pages use."


class SourcePdf:
    def __init__(self, pdf: Pdf, *, is_whole: bool) -> None:
        """`is_whole` says that all its pages go into one file."""
        self.pdf, self.is_whole = pdf, is_whole
        self.catalogue: Any = pdf.Root
        self.names = as_dictionary(self.catalogue.get("/Names"))
        later = self.catalogue.get("/Version")
        self.version = max(pdf.pdf_version, str(later)[1:] if later in LATER_VERSIONS else "")
        self.pages: list[Any] = [page.obj for page in pdf.pages]
        self.annotations = [self._annotations_of(page) for page in self.pages]
        self.form = as_dictionary(self.catalogue.get("/AcroForm"))
        if "/AcroForm" in self.catalogue:
            del self.catalogue.AcroForm  # or pikepdf would copy whole trees of fields, with other pages' values
        self.losses = self._certain_losses()
        self.trimmer = Trimmer()
        self._indices: dict[ObjectKey, int] = {page.objgen: index for index, page in enumerate(self.pages)}
        self._detached: dict[int, dict[str, Any]] = {}
        old_style = as_dictionary(self.catalogue.get("/Dests")).items()
        self._named = {key[1:].encode(errors="surrogateescape"): value for key, value in old_style}
        self._named |= {as_bytes(key): value for key, value in tree_entries(self.names.get("/Dests"), "/Names")}
        self.names_on: dict[int, list[bytes]] = defaultdict(list)
        for name, value in self._named.items():
            if place := self.place_of(value):
                self.names_on[place[0]].append(name)

    def place_of(self, destination: Any) -> tuple[int, list[Any]] | None:
        """The index of a destination's page, and the view of it."""
        if isinstance(destination, String | Name):
            destination = self._named.get(bytes(destination)[isinstance(destination, Name) :])
        if isinstance(destination, Dictionary):
            destination = destination.get("/D")
        page, *view = as_list(destination) or [None]
        index = self._indices.get(page.objgen) if isinstance(page, Dictionary) else page
        return (index, view) if isinstance(index, int) and 0 <= index < len(self.pages) else None

    def detach(self, index: int) -> dict[str, Any]:
        """Leaves a page with only what it draws, and returns its other entries that are to be kept."""
        if index not in self._detached:
            checkpoint()
            page, annotations = self.pages[index], self.annotations[index]
            if not self.is_whole:
                self.trimmer.trim_page(page, annotations)
            others = {key: value for key, value in page.items() if key not in DRAWING | BOXES}
            for key in others:
                del page[key]
            # Enough of each annotation for pikepdf to find the layers that it is on.
            page.Annots = [{key: each[key] for key in ("/OC", "/AP") if key in each} for each in annotations]
            self._detached[index] = {key: others[key] for key in others if self.is_whole or key in OWN}
        return self._detached[index]

    def _annotations_of(self, page: Any) -> list[Any]:
        found = (each for each in as_list(page.get("/Annots")) if isinstance(each, Dictionary))
        annotations = [each if each.is_indirect else self.pdf.make_indirect(each) for each in found]
        if "/Annots" in page:
            del page.Annots
        return annotations

    def _certain_losses(self) -> set[Loss]:
        present = {
            Loss.TAGS: self.catalogue.get("/StructTreeRoot"),
            Loss.THREADS: self.catalogue.get("/Threads"),
            Loss.SCRIPTS: self.names.get("/JavaScript", self.catalogue.get("/AA")),
            Loss.XFA: self.form.get("/XFA"),
            Loss.PORTFOLIO: self.catalogue.get("/Collection"),
            Loss.LAYER_SETS: as_dictionary(self.catalogue.get("/OCProperties")).get("/Configs"),
        }
        return {loss for loss, value in present.items() if value is not None and value != Array()}
