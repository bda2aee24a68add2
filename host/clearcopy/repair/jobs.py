"""A copy of the PDF that looks the same, and copies and searches rightly."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from clearcopy.errors import LimitError, SignatureError, UnreadableFileError
from clearcopy.messages.translation import say
from clearcopy.model.repair import PageRepair, Repair
from clearcopy.pipeline.jobs.text import pool_evidence
from clearcopy.storage.saving import filling

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader


def prepare(reader: "Reader", pages: Sequence[int], remove_signature: bool) -> None:
    from clearcopy.pdf.writing.copy import is_signed

    if is_signed(reader.file) and not remove_signature:
        raise SignatureError(
            "The PDF is digitally signed, and a repaired copy can't keep the signature. "
            "Ask for a copy without it (--remove-signature), and keep the original."
        )
    pool_evidence(reader, pages)


def plan(reader: "Reader", number: int, with_text: bool = False) -> tuple[PageRepair, str]:
    """What to change on one page, and its text if that is asked for. A page that can't be read is left as it is."""
    from clearcopy.repair.plan import repair_of
    from clearcopy.repair.text_layer import layer_lines

    try:
        page = reader.page(number)
    except (UnreadableFileError, LimitError) as refusal:
        return PageRepair(number, warnings=(str(refusal),)), ""
    page_repair, wanted = repair_of(reader.file, reader.recoverer.specimens, reader.examined(number), page)
    if wanted:
        page_repair = replace(page_repair, layer=layer_lines(reader.layout(number), wanted))
    return page_repair, _text(reader, number) if with_text else ""


def write(reader: "Reader", page_repairs: Sequence[PageRepair], draft: Path) -> Repair:
    content, repair = _repaired(reader, page_repairs)
    with filling(draft) as file:
        file.write(content)
    return repair


def repaired_pdf(reader: "Reader", remove_signature: bool = False) -> tuple[bytes, Repair]:
    """All the steps in one job, for a caller that shows no progress. Nothing touches the disk."""
    pages = range(1, reader.page_count + 1)
    prepare(reader, pages, remove_signature)
    return _repaired(reader, [plan(reader, number)[0] for number in pages])


def _repaired(reader: "Reader", page_repairs: Sequence[PageRepair]) -> tuple[bytes, Repair]:
    from clearcopy.pdf.writing.copy import changed_looks, repaired_copy

    changes = [page_repair for page_repair in page_repairs if page_repair.changes_page]
    warnings = [
        *reader.damage_warnings(),
        *(warning for page_repair in page_repairs for warning in page_repair.warnings),
    ]
    content, losses = repaired_copy(reader.file, changes)
    if harmed := changed_looks(reader.file, content, [each.page for each in changes if each.maps or each.silences]):
        changes = [page_repair for page_repair in changes if page_repair.page not in harmed]
        warnings += [
            say("Page {page} is left as it was: repairing its fonts would change its looks.", page=page)
            for page in harmed
        ]
        content, losses = repaired_copy(reader.file, changes)
    doubtful = sum(page_repair.doubtful_characters for page_repair in changes)
    return content, Repair(tuple(each.page for each in changes), doubtful, tuple(dict.fromkeys(warnings + losses)))


def _text(reader: "Reader", number: int) -> str:
    from clearcopy.export.text import to_text
    from clearcopy.layout.flow.blocks import flow

    return to_text(flow([(reader.layout(number), None)]))[0]
