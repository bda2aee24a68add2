"""Splitting and merging. Each returns what it could not keep."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Pdf, Stream

from clearcopy.errors import UnreadableFileError
from clearcopy.pdf.assembly.carrier import Carrier
from clearcopy.pdf.assembly.objects import as_dictionary, as_list
from clearcopy.pdf.assembly.opening import empty_but_encrypted, opened, unlocked
from clearcopy.pdf.assembly.source import Loss, SourcePdf
from clearcopy.pdf.assembly.volume import Index, Volume
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.mupdf.file import MUPDF_ERRORS
from clearcopy.pdf.refusals import TOO_DAMAGED
from clearcopy.pdf.writing import xmp
from clearcopy.runtime.progress import alive
from clearcopy.storage.saving import filling

# The catalogue's entries that hold for any of the document's pages.
SETTINGS = ("/Lang", "/OutputIntents", "/PageLayout", "/PageMode", "/URI", "/ViewerPreferences")
DESCRIPTION = ("/Title", "/Author", "/Subject", "/Keywords")
EVERYTHING_ALLOWED = pikepdf.Permissions(*[True] * len(pikepdf.Permissions._fields))


def write_parts(file: PdfFile, parts: Mapping[Path, Sequence[int]]) -> list[str]:
    """Each draft gets its pages, which count from 1."""
    with _refusing_damage(), opened(file) as original:
        blank = empty_but_encrypted(file) if original.is_encrypted else None
        source = SourcePdf(original, is_whole=all(len(numbers) == file.page_count for numbers in parts.values()))
        index, metadata = Index(source), _xmp(source)
        if (untagged := xmp.without_tags(metadata)) != metadata:
            source.losses.add(Loss.TAGGED_STANDARD)
        for draft, numbers in parts.items():
            with unlocked(blank, file.password) if blank else Pdf.new() as pdf:
                volume = Volume(pdf)
                _describe(volume.add(index, [number - 1 for number in numbers]), xmp.without_previews(untagged))
                _save(volume, draft, bool(blank), xmp.allows_object_streams(metadata))
    return _named(source.losses)


def write_merged(files: Iterable[PdfFile], password: str | None, draft: Path) -> list[list[str]]:
    losses, profiles = [], []
    with _refusing_damage(), Pdf.new() as pdf:
        volume = Volume(pdf)
        for file in files:
            with opened(file) as original:
                source = SourcePdf(original, is_whole=True)
                carrier = volume.add(Index(source), range(file.page_count))
                profiles.append(_colour_profiles(source))
                if len(profiles) == 1:
                    carrier.fill(pdf.Root, [("/OutputIntents", source.catalogue.get("/OutputIntents"))])
                losses.append(source.losses | _losses_in_merging(source))
        if any(each != profiles[0] for each in profiles):
            with suppress(KeyError):
                del pdf.Root["/OutputIntents"]
            losses = [lost | {Loss.COLOUR_PROFILE} if own else lost for lost, own in zip(losses, profiles, strict=True)]
        lock = pikepdf.Encryption(user=password, owner=password, allow=EVERYTHING_ALLOWED) if password else False
        _save(volume, draft, lock, may_pack=True)
    return [_named(each) for each in losses]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pikepdf.PdfError, pikepdf.PasswordError, *MUPDF_ERRORS):
        raise UnreadableFileError(TOO_DAMAGED) from None


def _describe(carrier: Carrier, metadata: bytes) -> None:
    old, new = carrier.source.catalogue, carrier.target.Root
    carrier.fill(new, ((key, old[key]) for key in SETTINGS if key in old))
    if isinstance(info := carrier.carried(carrier.source.pdf.trailer.get("/Info")), Dictionary):
        carrier.target.trailer.Info = info if info.is_indirect else carrier.target.make_indirect(info)
    if metadata:
        new.Metadata = Stream(carrier.target, metadata, Type=pikepdf.Name.Metadata, Subtype=pikepdf.Name.XML)
    opening = old.get("/OpenAction")
    view = opening if isinstance(opening, Array) else as_dictionary(opening).get("/D")
    if (place := carrier.source.place_of(view)) and place[0] in carrier.pages:
        new.OpenAction = carrier.destination(view)


def _losses_in_merging(source: SourcePdf) -> set[Loss]:
    info = as_dictionary(source.pdf.trailer.get("/Info"))
    present = {
        Loss.METADATA: any(info.get(key) not in (None, "") for key in DESCRIPTION),
        Loss.STANDARD: xmp.names_a_standard(_xmp(source)),
        Loss.RESTRICTIONS: source.pdf.allow != EVERYTHING_ALLOWED,
    }
    return {loss for loss, is_lost in present.items() if is_lost}


def _xmp(source: SourcePdf) -> bytes:
    return _content(source.catalogue.get("/Metadata"))


def _colour_profiles(source: SourcePdf) -> list[int]:
    intents = map(as_dictionary, as_list(source.catalogue.get("/OutputIntents")))
    return [hash(_content(intent.get("/DestOutputProfile"))) for intent in intents]


def _content(stream: Any) -> bytes:
    with suppress(pikepdf.PdfError):
        return stream.read_bytes() if isinstance(stream, Stream) else b""
    return b""


def _save(volume: Volume, draft: Path, encryption: pikepdf.Encryption | bool, may_pack: bool) -> None:
    volume.finish()
    packing = pikepdf.ObjectStreamMode
    with filling(draft) as file:
        volume.pdf.save(
            file,
            min_version=volume.version,
            fix_metadata_version=False,
            object_stream_mode=packing.generate if may_pack and volume.version >= "1.5" else packing.disable,
            encryption=encryption,
            progress=lambda _: alive(),
        )


def _named(losses: set[Loss]) -> list[str]:
    return [loss.value for loss in Loss if loss in losses]
