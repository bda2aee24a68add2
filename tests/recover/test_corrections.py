from concurrent.futures import ThreadPoolExecutor

import clearcopy
import pytest
from clearcopy.errors import CorrectionError
from clearcopy.pipeline.reader import Reader
from clearcopy.storage.corrections import Corrections

from tests.factory.documents import broken, healthy
from tests.factory.reading import passage_of, words_of

ODD = "The sign ⸎ stands here, and ⸎ there."


def test_a_correction_fixes_every_place_now_and_in_other_documents():
    with clearcopy.open(broken([ODD])) as document:
        Corrections().add(document.text().doubts[0].shape, "¶")
        passage = document.text()
    assert (passage.text, passage.doubts) == (ODD.replace("⸎", "¶"), ())
    assert words_of(broken(["Another ⸎ under other codes."])) == "Another ¶ under other codes."


def test_a_removed_correction_brings_the_doubt_back():
    shape = passage_of(broken([ODD])).doubts[0].shape
    Corrections().add(shape, "¶")
    assert [(entry.shape, entry.text) for entry in Corrections().entries()] == [(shape, "¶")]
    assert Corrections().remove(shape)
    assert len(passage_of(broken([ODD])).doubts) == 2


def test_a_correction_never_changes_a_sound_text_layer():
    Corrections().add(Reader(healthy(["all well"])).page(1).glyphs[1].shape, "I")
    assert words_of(healthy(["all well"])) == "all well"


def test_a_raster_keeps_the_name_that_released_corrections_know_it_by():
    assert Reader(broken(["a"])).page(1).glyphs[0].shape == "1d50eb8c1384e540"


def test_several_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: Corrections().add(f"{number:04x}", "x"), range(24)))
    assert len(Corrections().entries()) == 24


def test_a_damaged_store_is_named_and_kept_while_copies_go_on():
    path = Corrections().path
    path.parent.mkdir(parents=True)
    path.write_bytes(b"not a database" * 100)
    passage = passage_of(broken(["The harbour office"]))
    assert passage.text == "The harbour office"
    assert str(path) in passage.warnings[0]
    with pytest.raises(CorrectionError, match="move the file away"):
        Corrections().add("00ff", "x")
    assert path.read_bytes() == b"not a database" * 100


def test_a_correction_is_not_a_sentence():
    with pytest.raises(CorrectionError, match="1 to 8 characters"):
        Corrections().add("00ff", "a whole sentence")
