"""The trained detector: two of the page segmentation networks that come with PyMuPDF.

They look only at the page's picture, so a scan or a broken font is the same to them. PyMuPDF's own layout code is not
imported: it reads the text layer, loads three more networks and starts a thread for each core.
"""

import numpy as np
from numpy.typing import NDArray

from clearcopy.inference import session
from clearcopy.pdf.drawing import Grey
from clearcopy.pdf.file import PdfFile
from clearcopy.progress import checkpoint

# They go wrong on different pages, so their mean is better than either.
NETWORKS = ("feature_imf1.onnx", "feature_imf2.onnx")
SIDE = 300  # pixels, of their input and output
FIGURE_CLASS, TABLE_CLASS = 3, 4
# Pixels along the longer side. The networks were trained on pages drawn at about this size, and then sampled.
PICTURE_SIDE = 800


def table_likelihood(file: PdfFile, number: int, angle: float) -> NDArray[np.float32]:
    """For each place of the page, once it is turned back by `angle` degrees, the probability of a table."""
    return _likelihood(page_picture(file, number), angle, TABLE_CLASS)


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
    mean: NDArray[np.float32] = np.mean([_probabilities(network, shades, kind) for network in NETWORKS], axis=0)
    return mean


def _probabilities(network: str, shades: NDArray[np.float32], kind: int) -> NDArray[np.float32]:
    checkpoint()
    runner = session("pymupdf", f"pymupdf/layout/resources/onnx/{network}")
    logits = runner.run(["logits"], {"input": shades[np.newaxis, np.newaxis]})[0][0]
    odds = np.exp(logits - logits.max(axis=0))
    share: NDArray[np.float32] = odds[kind] / odds.sum(axis=0)
    return share
