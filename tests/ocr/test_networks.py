import tempfile

import numpy as np
import onnx
import pytest
from clearcopy.ocr.engines import ppocr_networks
from clearcopy.vision import rewritten
from clearcopy.vision.flushing import flushed
from clearcopy.vision.inference import new_session, shipped_with
from onnx import numpy_helper

from tests.factory import pictures

LINE = pictures.of_lines("Invoice 2031-486: 1,295.60", width=190, height=34, dpi=216)[33:81]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(rewritten, "cache_folder", lambda: tmp_path / "cache")
    ppocr_networks._recogniser.cache_clear()
    return tmp_path / "cache"


def text_of(probabilities):
    classes = probabilities.argmax(axis=1)
    return "".join(ppocr_networks.alphabet()[each] for each in classes[np.diff(classes, prepend=0) != 0]).strip()


def test_the_quantised_recogniser_reads_as_the_original_and_a_damaged_copy_is_made_again(cache):
    original = new_session(shipped_with(ppocr_networks.PACKAGE, ppocr_networks.RECOGNISER))
    assert (
        text_of(ppocr_networks.recognise(LINE))
        == text_of(ppocr_networks._run(original, LINE))
        == "Invoice 2031-486: 1,295.60"
    )

    (stored,) = cache.iterdir()
    whole = stored.read_bytes()
    assert len(whole) < shipped_with(ppocr_networks.PACKAGE, ppocr_networks.RECOGNISER).stat().st_size / 2
    stored.write_bytes(whole[:1000])
    ppocr_networks._recogniser.cache_clear()
    assert text_of(ppocr_networks.recognise(LINE)) == "Invoice 2031-486: 1,295.60"
    assert stored.read_bytes() == whole


def test_the_recogniser_works_where_nothing_can_be_cached(cache):
    cache.touch()
    assert text_of(ppocr_networks.recognise(LINE)) == "Invoice 2031-486: 1,295.60"


def test_the_recogniser_works_with_no_room_for_temporary_files(cache, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(cache / "missing"))
    assert text_of(ppocr_networks.recognise(LINE)) == "Invoice 2031-486: 1,295.60"


def test_the_detector_finds_the_same_without_its_vanishing_weights():
    original, picture = shipped_with(ppocr_networks.PACKAGE, ppocr_networks.DETECTOR), pictures.worn(LINE)[:32, :320]
    weights = [numpy_helper.to_array(each) for each in onnx.load_from_string(flushed(original)).graph.initializer]
    smallest = min(
        np.abs(each[each != 0]).min(initial=1) for each in weights if each.dtype == np.float32 and each.ndim > 1
    )
    assert smallest > np.finfo(np.float32).tiny
    expected = ppocr_networks._run(new_session(original), picture)[0]
    assert expected.max() > 0.5
    assert ppocr_networks.detect(picture) == pytest.approx(expected, abs=1e-3)
