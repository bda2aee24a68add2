"""Measures every face's alphabet, and stores the measures in a byte each."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from clearcopy.recover.shapes import references
from clearcopy.recover.shapes.alphabet import ALPHABET, first_twin
from clearcopy.recover.shapes.features import describe
from clearcopy.runtime.model_files import save_model
from numpy.typing import ArrayLike, NDArray

from training.font_list import FontListError
from training.reference_shapes.discriminants import discriminants
from training.reference_shapes.samples import samples_of

# Glyphs described at once, which bounds the memory.
BATCH = 500


def build(faces: Sequence[Path], output: Path) -> str:
    samples = [sample for number, face in enumerate(faces) for sample in samples_of(face, number)]
    samples.sort(key=lambda sample: sample.entry)
    if absent := set(ALPHABET) - {ALPHABET[sample.entry] for sample in samples}:
        raise FontListError(f"No face has {' '.join(sorted(absent))}. Add one that does to the list.")
    inks = [sample.ink for sample in samples]
    features = np.vstack([describe(inks[start : start + BATCH]) for start in range(0, len(inks), BATCH)])
    small_capitals = np.array([sample.small_capital for sample in samples])
    _, classes = np.unique([first_twin(ALPHABET[sample.entry]) for sample in samples], return_inverse=True)
    mean = features.mean(axis=0)
    projection = discriminants(features[~small_capitals], classes[~small_capitals]).astype(np.float16)
    places = [np.multiply(references.place_of(sample.ink), sample.scale) for sample in samples]
    arrays = {
        "alphabet": np.array("\n".join(ALPHABET)),
        "mean": mean,
        "projection": projection,
        "vectors": _in_bytes((features - mean) @ projection, references.STEPS),
        "places": _in_bytes(places, references.STEPS_TO_THE_EM),
        "bearings": _in_bytes([sample.bearings for sample in samples], references.STEPS_TO_THE_EM),
        "entries": np.array([sample.entry for sample in samples], np.int16),
        "faces": np.array([sample.face for sample in samples], np.int16),
        "small_capitals": small_capitals,
    }
    save_model(output, references.FORMAT_VERSION, arrays)
    return f"{len(samples)} shapes of {len(ALPHABET)} characters in {len(faces)} faces"


def _in_bytes(values: ArrayLike, steps_to_the_unit: int) -> NDArray[np.int8]:
    return np.asarray((np.asarray(values) * steps_to_the_unit).round().clip(-127, 127), np.int8)
