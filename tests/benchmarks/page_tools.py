"""Splits and merges every PDF in a folder, and checks that pages look and work as they did, with nothing of the others.

python -m tests.benchmarks.page_tools FOLDER     the checks
python -m tests.benchmarks.page_tools            how the time of a split grows with the pages
"""

import io
import sys
import time
from collections import Counter
from pathlib import Path

import pikepdf

from tests.factory.page_facts import bookmarks_of, facts_of
from tests.factory.tied import TIES, Plan, tied
from tests.pdf.test_split_and_merge import expected, merged, split

FILES_IN_A_MERGE = 4
tally = Counter()


def compare(kind, name, result, start, pages):
    for number, (old, new) in enumerate(zip(pages, facts_of(result, range(start, start + len(pages))), strict=True), 1):
        tally.update({f"{kind}: pages": 1, f"{kind}: links": len(old.links), f"{kind}: fields": len(old.values)})
        for aspect in old._fields:
            if getattr(old, aspect) != getattr(new, aspect) and (aspect != "label" or old.label):
                fail(kind, aspect, f"{name}, page {number}")


def fail(kind, aspect, where):
    tally[f"{kind}: FAILED {aspect}"] += 1
    print(f"{kind}: {aspect}: {where}", flush=True)


def drawn_by(owner, resources, seen):
    """The streams that a page draws, found by parsing, which is not how the product finds them."""
    for operands, _ in pikepdf.parse_content_stream(owner, "Do"):
        drawn = resources.get("/XObject", {}).get(operands[0])
        if isinstance(drawn, pikepdf.Stream) and seen.add(drawn):
            yield drawn
            if drawn.get("/Subtype") == "/Form":
                yield from drawn_by(drawn, drawn.get("/Resources", resources), seen)


def surplus(part, count):
    """Pages, tags, beads, and annotations, fields and pictures that none of its pages has."""
    with pikepdf.open(io.BytesIO(part)) as pdf:
        own = pikepdf.ObjectSet()
        for page in pdf.pages:
            list(drawn_by(page, page.resources, own))
            for field in page.get("/Annots", ()):
                while field is not None and own.add(field):
                    field = field.get("/Parent")
        listed = [each for page in pdf.pages for each in page.resources.get("/XObject", {}).values()]
        records = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary)]
        tied_in = [each for each in records if any(key in each for key in ("/Rect", "/FT", "/Pg", "/ParentTree"))]
        pages = sum(each.get("/Type") == "/Page" for each in records)
        return pages - count + sum(each not in own for each in listed + tied_in)


def check_split(path):
    pdf = path.read_bytes()
    with pikepdf.open(path) as document:
        count = len(document.pages)
    middle = count // 2
    selections = [each for each in ([middle], [index for index in range(count) if index != middle]) if each]
    parts, warnings = split(pdf, *selections)
    tally.update(["split: files", *(f"split: warned: {each}" for each in warnings)])
    for part, indices in zip(parts, selections, strict=True):
        pages, bookmarks = expected(pdf, {old: new for new, old in enumerate(indices)})
        compare("split", path.name, part, 0, pages)
        tally["split: bookmarks"] += len(bookmarks)
        if [each for each in bookmarks_of(part) if each[1].page is not None] != [
            each for each in bookmarks if each[1].page is not None
        ]:
            fail("split", "bookmarks", path.name)
        if count > 1 and surplus(part, len(indices)):
            fail("split", "surplus", path.name)
    return count


def check_merge(counts):
    result, warnings = merged(*(path.read_bytes() for path in counts))
    start, bookmarks = 0, []
    for (path, count), lost in zip(counts.items(), warnings, strict=True):
        pages, more = expected(path.read_bytes(), {index: start + index for index in range(count)})
        compare("merge", path.name, result, start, pages)
        tally.update(["merge: files", *(f"merge: warned: {each}" for each in lost)])
        start, bookmarks = start + count, bookmarks + more
    tally["merge: bookmarks"] += len(bookmarks)
    if bookmarks_of(result) != bookmarks:
        fail("merge", "bookmarks", [path.name for path in counts])


def check(paths):
    for start in range(0, len(paths), FILES_IN_A_MERGE):
        group = paths[start : start + FILES_IN_A_MERGE]
        try:
            check_merge({path: check_split(path) for path in group})
        except Exception as error:
            fail("either", repr(error), [path.name for path in group])
    print(*(f"{count:6} {name}" for name, count in sorted(tally.items())), sep="\n")


def growth():
    """Without the ties of which each page has a list as long as the document."""
    for count in (100, 1000):
        pdf, started = tied(Plan(count, frozenset(TIES) - {"layers", "form"})), time.process_time()
        split(pdf, *([index] for index in range(count)))
        print(f"{count} pages, each to its own file: {time.process_time() - started:.2f} s")


if __name__ == "__main__":
    check(sorted(Path(sys.argv[1]).rglob("*.pdf"))) if sys.argv[1:] else growth()
