"""The main job: from what a viewer copied to what the page shows there."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from clearcopy.errors import AmbiguousCopyError, CopyNotFoundError
from clearcopy.layout.flow.blocks import PageSelection
from clearcopy.messages import cautions
from clearcopy.messages.translation import say
from clearcopy.model.glyphs import REDACTED, Source
from clearcopy.model.page import Ocr
from clearcopy.model.passage import Passage
from clearcopy.pipeline.copying.left_out import passed_over
from clearcopy.selection.choice import Selection, chosen_glyphs
from clearcopy.selection.search import Match

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader
    from clearcopy.selection.scan_text import Find
    from clearcopy.selection.viewers import Viewer

# A common word stands in too many places to read them all while the user waits. These many are compared.
MOST_PAGES, MOST_MATCHES_A_PAGE = 6, 12
RIGHT_TO_LEFT_WORD = re.compile(r"[\u05d0-\u05ea\u0620-\u064a]{2,}")


@dataclass(frozen=True, slots=True)
class FixedCopy:
    passage: Passage
    repaired: bool  # false when at most spaces, line breaks and order differ from the copy
    pages: tuple[int, ...]
    kept: bool = False  # nothing could read the text, so the passage is the copy as it came


class CopyOptions(NamedTuple):
    line_breaks: bool = False
    whole: bool = False  # nothing that the selection passes over is left out


def fixed_copy(
    reader: "Reader", viewers: Sequence["Viewer"], copied: str, options: CopyOptions, skimming: float
) -> FixedCopy:
    """`skimming` is the seconds for looking through scans, or 0 if the viewer doesn't read them."""
    for viewer in viewers:
        if matches := viewer.index().find(copied):
            return _from_matches(reader, viewer, matches, copied, options)
    if skimming and reader.ocr is not Ocr.NEVER:
        from clearcopy.pipeline.copying.scans import find_on_scans

        finds, is_exhaustive = find_on_scans(reader, copied, skimming)
        if finds:
            return _agreed([_from_scan(reader, find, copied, options) for find in finds[:MOST_PAGES]], True, copied)
        if not is_exhaustive:
            raise CopyNotFoundError(
                say(
                    "The copied text was not found on the scanned pages that there was time to read. "
                    "Select a few whole lines and copy again, or have the page itself read."
                )
            )
    raise CopyNotFoundError("The copied text is not in this PDF. Copy it again from this file, and don't edit it.")


def _from_scan(reader: "Reader", find: "Find", copied: str, options: CopyOptions) -> FixedCopy:
    fixed = _read(reader, None, find.selection, copied, options)
    if fixed.kept or not (find.numbers_differ or find.words_differ):
        return fixed
    return _warned(
        fixed, say("The viewer read some numbers or words of this scan otherwise. Compare them with the page.")
    )


def _warned(fixed: FixedCopy, warning: str) -> FixedCopy:
    return replace(fixed, passage=replace(fixed.passage, warnings=(*fixed.passage.warnings, warning)))


def _from_matches(
    reader: "Reader", viewer: "Viewer", matches: Sequence[Match], copied: str, options: CopyOptions
) -> FixedCopy:
    def read(match: Match) -> FixedCopy:
        return _read(reader, viewer, _selection(reader, viewer, match), copied, options)

    sample, complete = _sample(reader, viewer, matches)
    readings = [read(match) for match in sample]
    whole = next(filter(viewer.index().is_whole_pages, matches), None) if len(matches) > 1 else None
    return _as_whole_page(read(whole), readings, complete) if whole else _agreed(readings, complete, copied)


def _as_whole_page(page: FixedCopy, readings: Sequence[FixedCopy], complete: bool) -> FixedCopy:
    """Nobody can select more words than a page has, so other places that fit are only warned of."""
    own = _letters(page.passage.text)
    if all(_letters(each.passage.text) == own for each in readings if each.passage.text) and (
        complete or not page.repaired
    ):
        return page
    warning = say(
        "This copy also fits other places that may read differently. It is taken for page {page}: compare the two.",
        page=page.pages[0],
    )
    return _warned(page, warning)


def _agreed(readings: Sequence[FixedCopy], complete: bool, copied: str) -> FixedCopy:
    readings = [reading for reading in readings if reading.passage.text] or readings[:1]
    if kept := [reading for reading in readings if reading.kept]:
        return kept[0]
    first = max(readings, key=lambda reading: len(reading.passage.doubts))
    pages = tuple(sorted({page for reading in readings for page in reading.pages}))
    if len(readings) > 1 and not any(reading.repaired for reading in readings):
        if len({reading.passage.text for reading in readings}) > 1:
            return FixedCopy(Passage(copied), False, pages)
        # The same words may be bold, or a link, in only one of the places.
        if len({reading.passage.html for reading in readings}) > 1:
            return FixedCopy(Passage(first.passage.text), False, pages)
    if len({"".join(reading.passage.text.split()) for reading in readings}) > 1 or (first.repaired and not complete):
        where = f"page{'s' * (len(pages) > 1)} {', '.join(map(str, pages))}"
        raise AmbiguousCopyError(
            f"This copy fits several places that may read differently ({where}). Select more words and copy again."
        )
    return first


def _sample(reader: "Reader", viewer: "Viewer", matches: Sequence[Match]) -> tuple[list[Match], bool]:
    """The matches to compare, and whether they show every font that the copy could be in."""
    by_page = defaultdict(list)
    for match in matches:
        by_page[match[0].page].append(match)
    pages, complete = list(by_page), True
    if len(pages) > MOST_PAGES:
        unseen = {page: reader.file.font_objects(page) for page in by_page}
        pages = []
        while unseen and len(pages) < MOST_PAGES:
            pages.append(max(unseen, key=lambda page: (len(unseen[page]), reader.has_read(page))))
            seen = unseen.pop(pages[-1])
            unseen = {page: fonts - seen for page, fonts in unseen.items()}
        complete = not any(unseen.values())
    return [match for page in pages for match in _varied(reader, viewer, by_page[page])], complete


def _varied(reader: "Reader", viewer: "Viewer", matches: Sequence[Match]) -> Sequence[Match]:
    """Of one page's matches, one for each way that its glyphs read."""
    if len(matches) <= MOST_MATCHES_A_PAGE:
        return matches
    number = matches[0][0].page
    glyphs = reader.page(number).glyphs
    at = {position: glyphs[i].text for i, found in enumerate(reader.positions(viewer, number)) for position in found}
    return list({tuple(map(at.get, range(match[0].start, match[0].end))): match for match in matches}.values())


def _selection(reader: "Reader", viewer: "Viewer", match: Match) -> Selection:
    selected: dict[int, set[int] | None] = dict.fromkeys(stretch.page for stretch in match)
    inked: list[tuple[int, int, int]] = []
    for number, start, end in dict.fromkeys((match[0], match[-1])):
        glyphs, positions = reader.page(number).glyphs, reader.positions(viewer, number)
        touched = {index for index, found in enumerate(positions) if found and start <= found[0] < end}
        regions = reader.regions(number, touched)
        chosen = selected[number] = chosen_glyphs(glyphs, regions, positions, viewer.text(number), start, end)
        shown = touched.intersection(index for region in regions for index in region if glyphs[index].text.strip())
        inked += [(number, positions[index][0], index) for index in (shown if chosen is None else shown & chosen)]
    return Selection(selected, [(page, index) for page, _, index in ((min(inked), max(inked)) if inked else ())])


def _read(
    reader: "Reader", viewer: "Viewer | None", selection: Selection, copied: str, options: CopyOptions
) -> FixedCopy:
    selected = selection.glyphs
    passed, left_out = ({}, ()) if options.whole else passed_over(reader, viewer, selection)
    shown: Counter[str] = Counter()
    sources: Counter[Source] = Counter()
    is_struck = is_redacted = False  # neither shows in the viewer's copy

    def parts() -> Iterator[PageSelection]:
        nonlocal is_struck, is_redacted
        for number, chosen in selected.items():
            glyphs = reader.page(number).glyphs
            taken = set(range(len(glyphs))) if chosen is None else chosen
            wanted = taken - passed.get(number, set())
            shown.update(_letters("".join(glyphs[index].text for index in taken)))
            sources.update(glyphs[index].source for index in taken if glyphs[index].text != " ")
            is_struck |= any(glyphs[index].struck for index in taken)
            is_redacted |= any(glyphs[index].text.startswith(REDACTED) for index in taken)
            yield reader.layout(number, chosen), wanted if number in passed else chosen

    # The painted glyphs have no line ends, so every broken word would pass for a compound there.
    speller = None if viewer is reader.plain_viewer else viewer
    passage = replace(reader.verbatim(parts(), speller, options.line_breaks), left_out=left_out)
    from_layer = sources.keys() <= {Source.LAYER} and not (is_struck or is_redacted)
    unread = sources[Source.UNREAD]
    if (
        unread
        and not is_redacted
        and (2 * unread >= sources.total() or sources.keys() <= {Source.LAYER, Source.UNREAD})
    ):
        causes = [warning for warning in passage.warnings if warning not in map(cautions.unread, selected)]
        return FixedCopy(Passage(copied, warnings=(cautions.copy_kept(), *causes)), False, tuple(selected), kept=True)
    if not passage.text:
        hidden = say(
            "The selected text is hidden on the page, so there is nothing to paste. Select text that can be seen."
        )
        passage = replace(passage, warnings=passage.warnings or (hidden,))
    same = (
        from_layer and shown == _letters(copied) and _right_to_left_words(passage.text) <= _right_to_left_words(copied)
    )
    return FixedCopy(passage, not same, tuple(selected))


def _letters(text: str) -> Counter[str]:
    return Counter(c for c in unicodedata.normalize("NFKD", text) if c.isalnum() or unicodedata.category(c) == "Co")


def _right_to_left_words(text: str) -> set[str]:
    return set(RIGHT_TO_LEFT_WORD.findall(text))
