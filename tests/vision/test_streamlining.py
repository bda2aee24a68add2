import numpy as np
import pytest
from clearcopy.vision.inference import new_session, shipped_with
from clearcopy.vision.page_regions import FIRST, OUTPUT, SECOND, SIDE
from clearcopy.vision.streamlining import streamlined


@pytest.mark.parametrize("network", [FIRST, SECOND])
def test_a_streamlined_detector_answers_as_the_original(network):
    original = shipped_with("pymupdf", f"pymupdf/layout/resources/onnx/{network}.onnx")
    picture = {"input": np.random.default_rng(0).random((1, 1, SIDE, SIDE), np.float32)}
    (expected,) = new_session(original).run([OUTPUT], picture)
    (found,) = new_session(streamlined(original, OUTPUT)).run(None, picture)
    assert np.allclose(found, expected, atol=1e-3)
