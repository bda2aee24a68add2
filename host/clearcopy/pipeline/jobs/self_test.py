"""Does with the sample what a user would, to show that every engine works."""

from clearcopy.messages.translation import say
from clearcopy.runtime.installation import check_files, damaged

FROM_BROKEN_PAGE = "Invoice 2031-486 comes to 1,295.60 and must be paid"
FROM_SCAN = "The harbour office opens at 07:45 on weekdays"
# Percent. The user's own corrections apply to the sample too, and may be wrong.
ALIKE = 80


def try_the_sample() -> None:
    check_files()
    from rapidfuzz.fuzz import partial_ratio

    from clearcopy.pdf.sample import sample_pdf
    from clearcopy.pipeline.jobs.copy import fix_copy
    from clearcopy.pipeline.jobs.tables import read_tables
    from clearcopy.pipeline.reader import Reader

    def holds(text: str, phrase: str) -> bool:
        return len(text) > len(phrase) and partial_ratio(phrase, text) >= ALIKE

    reader = Reader(sample_pdf())
    copied = reader.pdfium_viewer.text(1)
    if not holds(fix_copy(reader, copied, "pdfium").passage.text, FROM_BROKEN_PAGE):
        raise damaged(say("a copy from its own sample is not fixed"))
    if not holds(reader.text([2]).text, FROM_SCAN):
        raise damaged(say("the scan in its own sample is misread"))
    read_tables(reader, [2], (), join=False)  # which has networks of its own
