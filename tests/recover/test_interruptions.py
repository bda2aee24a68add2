"""Background analysis gives way to a copy at any checkpoint. What it then finds must not depend on where."""

from contextlib import suppress

import pytest
from clearcopy.pipeline.jobs.text import read_text
from clearcopy.pipeline.reader import Reader
from clearcopy.runtime import progress
from clearcopy.storage.corrections import Corrections

from tests.factory import documents
from tests.factory.reading import passage_of

ODD_SIGN = ["The confidential sign ⸎ stands here."]
PDFS = {
    "an odd sign": lambda: documents.broken(ODD_SIGN),
    "shuffled letters": lambda: documents.broken([*ODD_SIGN, documents.PAGE_BREAK, "Quay 7."], "wrong-tounicode"),
    "swapped digits": lambda: documents.broken(fault="digits-swapped"),
    "a scan": lambda: documents.scanned(ODD_SIGN),
}


class Impatient:
    """Lets each try pass one more checkpoint than the last."""

    def __init__(self):
        self.interruptions = self._passed = 0

    def must_give_way(self):
        self._passed += 1
        if self._passed <= self.interruptions:
            return False
        self.interruptions, self._passed = self.interruptions + 1, 0
        return True

    def alive(self):
        pass

    def enter(self, step):
        pass


@pytest.mark.parametrize("kind", PDFS)
def test_interrupted_work_gives_the_same_text_and_doubts(kind, monkeypatch):
    pdf = PDFS[kind]()
    reader, listener, passage = Reader(pdf), Impatient(), None
    with monkeypatch.context() as patch:
        patch.setattr(progress, "_listener", listener)
        while passage is None:
            try:
                passage = read_text(reader, range(1, reader.page_count + 1))
            except progress.Interrupted:
                continue
    undisturbed = passage_of(pdf)
    assert listener.interruptions > 1
    assert (passage.text, passage.doubts) == (undisturbed.text, undisturbed.doubts)


def test_a_correction_is_not_missed_by_background_work_that_gives_way(monkeypatch):
    reader = Reader(documents.broken(ODD_SIGN))
    Corrections().add(reader.text([1]).doubts[0].shape, "¶")
    with monkeypatch.context() as patch, suppress(progress.Interrupted):
        patch.setattr(progress, "_listener", Impatient())
        reader.refresh()
    reader.refresh()
    assert reader.text([1]).text == ODD_SIGN[0].replace("⸎", "¶")
