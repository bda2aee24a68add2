import numpy as np
import pytest
from clearcopy.inference import new_session, shipped_with
from clearcopy.ocr import networks

from tests.factory import pictures

LINE = pictures.of_lines("Invoice 2031-486: 1,295.60", width=190, height=34, dpi=216)[33:81]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(networks, "cache_folder", lambda: tmp_path / "cache")
    networks._recogniser.cache_clear()
    return tmp_path / "cache"


def text_of(probabilities):
    classes = probabilities.argmax(axis=1)
    return "".join(networks.alphabet()[each] for each in classes[np.diff(classes, prepend=0) != 0]).strip()


def test_the_quantised_recogniser_reads_as_the_original_and_a_damaged_copy_is_made_again(cache):
    original = new_session(shipped_with(networks.PACKAGE, networks.RECOGNISER))
    assert text_of(networks.recognise(LINE)) == text_of(networks._run(original, LINE)) == "Invoice 2031-486: 1,295.60"

    (stored,) = cache.iterdir()
    whole = stored.read_bytes()
    assert len(whole) < shipped_with(networks.PACKAGE, networks.RECOGNISER).stat().st_size / 2
    stored.write_bytes(whole[:1000])
    networks._recogniser.cache_clear()
    assert text_of(networks.recognise(LINE)) == "Invoice 2031-486: 1,295.60"
    assert stored.read_bytes() == whole


def test_the_recogniser_works_where_nothing_can_be_cached(cache):
    cache.touch()
    assert text_of(networks.recognise(LINE)) == "Invoice 2031-486: 1,295.60"
