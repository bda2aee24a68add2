"""Finds the few directions among a glyph's features that tell characters apart."""

import numpy as np
from clearcopy.recover.shapes.features import Vectors
from numpy.typing import NDArray

DIMENSIONS = 64
# The share of the features' mean spread that is added in every direction, so that none is trusted without limit.
SHRINKAGE = 1.0


def discriminants(features: Vectors, classes: NDArray[np.int64]) -> Vectors:
    """The directions in which characters differ most, against how one character differs between faces."""
    means = np.array([features[classes == each].mean(axis=0) for each in range(classes.max() + 1)])
    within = np.cov((features - means[classes]).T)
    within += SHRINKAGE * np.trace(within) / len(within) * np.eye(len(within))
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    _, directions = np.linalg.eigh(np.cov((means @ whitening).T))
    projection = whitening @ directions[:, ::-1][:, :DIMENSIONS]
    spread = np.median((((features - means[classes]) @ projection) ** 2).sum(axis=1))
    return np.asarray(projection / np.sqrt(spread), np.float32)
