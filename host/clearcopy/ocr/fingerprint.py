"""The key under which OCR's results are cached, so that interrupted work resumes where it stopped."""

import hashlib

import numpy as np

from clearcopy.model.pixels import Grey


def fingerprint(picture: Grey, *settings: object) -> bytes:
    digest = hashlib.sha1(repr((picture.shape, settings)).encode(), usedforsecurity=False)
    digest.update(np.ascontiguousarray(picture).data)
    return digest.digest()
