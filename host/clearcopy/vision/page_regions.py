"""The trained detector: two of the page segmentation networks that come with PyMuPDF.

They look only at the page's picture, so a scan or a broken font is the same to them. PyMuPDF's own layout code is not
imported: it reads the text layer, loads three more networks and starts a thread for each core.
"""

from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey
from clearcopy.pdf.file import PdfFile
from clearcopy.runtime.progress import checkpoint
from clearcopy.vision.inference import shipped_with
from clearcopy.vision.rewritten import rewritten_session

# They go wrong on different pages, so the second is asked where the first hesitates, and their mean is taken.
FIRST, SECOND = "feature_imf1", "feature_imf2"
OUTPUT = "logits"
# Of what streamlining.py makes. It is in the cached files' names.
STREAMLINED_VERSION = 1
# Probabilities between these are undecided. Along the border of a clear table, a smaller share of its pixels is.
UNLIKELY, LIKELY, HESITANT = 0.2, 0.8, 0.25
# Pixels. Two short rows of two cells cover more.
SMALLEST_TABLE = 40
SIDE = 300  # pixels, of their input and output
FIGURE_CLASS, TABLE_CLASS = 3, 4
# Pixels along the longer side. The networks were trained on pages drawn at about this size, and then sampled.
PICTURE_SIDE = 800


def table_likelihood(file: PdfFile, number: int, angle: float) -> NDArray[np.float32]:
    """For each place of the page, once it is turned back by `angle` degrees, the probability of a table."""
    return _likelihood(page_picture(file, number), angle, TABLE_CLASS)


def may_show_table(likelihood: NDArray[np.float32], page: Box, area: Box) -> bool:
    """Whether a table could be in this part of the page. Even a sideways one shows in the upright page's likelihood."""
    x0, y0, x1, y1 = (max(round(SIDE * edge / side), 0) for edge, side in zip(area, page[2:] * 2, strict=True))
    return int((likelihood[y0:y1, x0:x1] > UNLIKELY).sum()) >= SMALLEST_TABLE


def figure_likelihood(picture: Grey) -> NDArray[np.float32]:
    """The same for a chart or a picture, given the `page_picture`."""
    return _likelihood(picture, 0, FIGURE_CLASS)


def page_picture(file: PdfFile, number: int) -> Grey:
    return file.picture(number, 72 * PICTURE_SIDE / max(file.size(number)))


def _likelihood(picture: Grey, angle: float, kind: int) -> NDArray[np.float32]:
    from PIL import Image

    upright = Image.fromarray(picture).rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=255)
    sampled = upright.transform((SIDE, SIDE), Image.Transform.EXTENT, (0, 0, *upright.size), Image.Resampling.BILINEAR)
    shades = np.asarray(sampled, np.float32)
    shades = (shades - shades.min()) / max(float(np.ptp(shades)), 1)
    first = _probabilities(FIRST, shades, kind)
    possible = first[first > UNLIKELY]
    if (possible < LIKELY).sum() <= HESITANT * possible.size:
        return first
    return (first + _probabilities(SECOND, shades, kind)) / 2


def _probabilities(network: str, shades: NDArray[np.float32], kind: int) -> NDArray[np.float32]:
    checkpoint()
    logits = _session(network).run([OUTPUT], {"input": shades[np.newaxis, np.newaxis]})[0][0]
    odds = np.exp(logits - logits.max(axis=0))
    share: NDArray[np.float32] = odds[kind] / odds.sum(axis=0)
    return share


@cache
def _session(network: str) -> Any:
    original = shipped_with("pymupdf", f"pymupdf/layout/resources/onnx/{network}.onnx")
    return rewritten_session(f"{network}-{version('pymupdf')}-{STREAMLINED_VERSION}", original, _streamlined)


def _streamlined(original: Path) -> bytes:
    from clearcopy.vision.streamlining import streamlined

    return streamlined(original, OUTPUT)
