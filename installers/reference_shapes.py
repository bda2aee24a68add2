"""Builds the reference shapes from the faces in reference_faces.txt.

    python installers/reference_shapes.py [FOLDER]

FOLDER holds the faces, at any depth: /usr/share, once their packages are installed.
"""

import string
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from clearcopy.pdf.drawing import EM_PIXELS, Ink
from clearcopy.pdf.typeface import Typeface
from clearcopy.recover.shapes import references
from clearcopy.recover.shapes.alphabet import ALPHABET, INDEX, LIGATURES, first_twin
from clearcopy.recover.shapes.features import Vectors, describe
from fontTools.ttLib import TTFont
from numpy.typing import NDArray

DIMENSIONS = 64
# The share of the features' mean spread that is added in every direction, so that none is trusted without limit.
SHRINKAGE = 1.0
# A small capital's height, as a share of a capital's.
SMALL_CAPITAL = 0.76
OLD_STYLE_SUFFIXES = (".oldstyle", ".osf", ".onum", ".taboldstyle")


class Sample(NamedTuple):
    entry: int
    face: int
    ink: Ink
    scale: float
    advance: float  # ems
    small_capital: bool = False


def face_names() -> list[str]:
    lines = Path(__file__).with_name("reference_faces.txt").read_text(encoding="utf-8").splitlines()
    return [name for line in lines if not line.startswith("#") for name in line.split()[1:]]


def samples_of(path: Path, face: int) -> Iterator[Sample]:
    font, typeface = TTFont(path), Typeface(path.read_bytes())
    drawn = [(text, name, ink) for text, name in _glyph_names(font) if (ink := typeface.draw(font.getGlyphID(name)))]
    capital = next((ink.top / EM_PIXELS for text, _, ink in drawn if text == "H"), references.CAPITAL_HEIGHT)
    scale = references.CAPITAL_HEIGHT / capital
    for text, name, ink in drawn:
        advance = font["hmtx"][name][0] / font["head"].unitsPerEm
        yield Sample(INDEX[text], face, ink, scale, advance)
        if text in string.ascii_uppercase and text not in "COSUVWXZ":
            yield Sample(INDEX[text.lower()], face, ink, scale * SMALL_CAPITAL, advance, small_capital=True)


def _bearings(sample: Sample) -> tuple[float, float]:
    left, width = sample.ink.left / EM_PIXELS, sample.ink.pixels.shape[1] / EM_PIXELS
    return left * sample.scale, (sample.advance - left - width) * sample.scale


def _glyph_names(font: Any) -> Iterator[tuple[str, str]]:
    names = {chr(code): name for code, name in font.getBestCmap().items()}
    ligatures = dict(_ligatures(font))
    for text in ALPHABET:
        spelled = tuple(names.get(letter) for letter in text)
        joined = {"fi": "ﬁ", "fl": "ﬂ", "ff": "ﬀ", "ffi": "ﬃ", "ffl": "ﬄ"}.get(text, text)
        if name := names.get(joined) or (text in LIGATURES and ligatures.get(spelled)):
            yield text, name
        if text in string.digits and name:
            yield from ((text, name + end) for end in OLD_STYLE_SUFFIXES if name + end in font.getReverseGlyphMap())


def _ligatures(font: Any) -> Iterator[tuple[tuple[str | None, ...], str]]:
    for lookup in font["GSUB"].table.LookupList.Lookup if "GSUB" in font and font["GSUB"].table.LookupList else ():
        for table in lookup.SubTable:
            for first, ligatures in getattr(getattr(table, "ExtSubTable", table), "ligatures", {}).items():
                yield from (((first, *ligature.Component), ligature.LigGlyph) for ligature in ligatures)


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


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share")
    paths = {path.name: path for path in sorted(folder.rglob("*.[ot]tf"))}
    if missing := [name for name in face_names() if name not in paths]:
        sys.exit(f"Not under {folder}: {', '.join(missing)}. reference_faces.txt names their packages.")
    samples = [sample for face, name in enumerate(face_names()) for sample in samples_of(paths[name], face)]
    samples.sort(key=lambda sample: sample.entry)
    if absent := set(ALPHABET) - {ALPHABET[sample.entry] for sample in samples}:
        sys.exit(f"No face has {' '.join(sorted(absent))}.")
    features = np.vstack([describe([s.ink for s in samples[at : at + 500]]) for at in range(0, len(samples), 500)])
    small_capitals = np.array([sample.small_capital for sample in samples])
    _, classes = np.unique([first_twin(ALPHABET[sample.entry]) for sample in samples], return_inverse=True)
    mean = features.mean(axis=0)
    projection = discriminants(features[~small_capitals], classes[~small_capitals]).astype(np.float16)
    places = np.array([np.multiply(references.place_of(sample.ink), sample.scale) for sample in samples])
    np.savez(
        references.FILE,
        alphabet="\n".join(ALPHABET),
        mean=mean,
        projection=projection,
        vectors=((features - mean) @ projection * references.STEPS).round().clip(-127, 127).astype(np.int8),
        places=(places * 100).round().clip(-127, 127).astype(np.int8),
        bearings=(np.array([_bearings(sample) for sample in samples]) * 100).round().clip(-127, 127).astype(np.int8),
        entries=np.array([sample.entry for sample in samples], np.int16),
        faces=np.array([sample.face for sample in samples], np.int16),
        small_capitals=small_capitals,
    )
    print(f"{len(samples)} shapes of {len(ALPHABET)} characters in {len(face_names())} faces")


if __name__ == "__main__":
    main()
