import io
from pathlib import Path

import numpy as np
import pymupdf
import pytest
from clearcopy.errors import InstallationError
from clearcopy.ocr.engines.character import text_of
from clearcopy.ocr.engines.decoding import decoded
from clearcopy.ocr.engines.skimmer import network as skimmer
from clearcopy.ocr.proofread.lookalikes import network
from clearcopy.pdf.typeface import draw_in_any_font
from clearcopy.recover.shapes import references
from clearcopy.recover.shapes.alphabet import ALPHABET, LIGATURES
from clearcopy.runtime.model_files import load_model, save_model
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont
from hatchling.builders.wheel import WheelBuilder
from rapidfuzz.distance import Levenshtein
from training.font_list import FontListError
from training.lookalikes import build as lookalikes
from training.lookalikes.examples import examples_in
from training.reference_shapes import build as reference_shapes
from training.skimmer.build import examples_in as skimmer_examples
from training.skimmer.layers import LAYERS, as_onnx

from tests.factory import fonts
from tests.factory.documents import healthy, scanned
from tests.factory.reading import words_of

ROOT = Path(__file__).parents[2]


@pytest.fixture
def model(tmp_path, monkeypatch):
    """Puts a file of the test's own in the place of a shipped model, and returns its path."""

    def forget():
        references.references.cache_clear()
        network._weights.cache_clear()
        skimmer._session.cache_clear()

    def replace(module, constant):
        monkeypatch.setattr(module, constant, tmp_path / getattr(module, constant).name)
        forget()
        return getattr(module, constant)

    yield replace
    forget()


def own_faces(folder, *scripts):
    for script in scripts:
        (folder / f"{script}.otf").write_bytes(pymupdf.Font(script=fonts.SCRIPTS[script]).buffer)
    return [folder / f"{script}.otf" for script in scripts]


def face_with_the_whole_alphabet(path):
    """One sign stands in for all but ASCII."""
    font = TTFont(io.BytesIO(fonts.subset([*map(chr, range(33, 127)), "¤"], own_cmap=True).program))
    names = font.getBestCmap()
    filler = names[ord("¤")]
    for table in font["cmap"].tables:
        table.cmap = {ord(text): filler for text in ALPHABET if len(text) == 1} | names
    rules = "".join(f"sub {' '.join(names[ord(letter)] for letter in text)} by {filler};" for text in LIGATURES)
    addOpenTypeFeaturesFromString(font, f"feature liga {{ {rules} }} liga;")
    font.save(path)
    return path


def test_references_built_from_a_few_faces_load_and_know_their_letters(tmp_path, model):
    faces = [face_with_the_whole_alphabet(tmp_path / "whole.ttf"), *own_faces(tmp_path, "latin")]
    reference_shapes.build(faces, model(references, "FILE"))
    built = references.references()
    nearest = built.candidates([draw_in_any_font(letter) for letter in "gR4"])
    assert [each.texts[0] for each in nearest] == list("gR4")
    assert set(built.faces) == {0, 1}


def test_references_that_would_lack_a_character_are_not_written(tmp_path):
    with pytest.raises(FontListError, match=r"No face has .*א"):
        reference_shapes.build(own_faces(tmp_path, "latin"), tmp_path / "references.npz")
    assert not (tmp_path / "references.npz").exists()


def test_a_briefly_trained_network_loads_and_tells_look_alikes_apart(tmp_path, model):
    faces = own_faces(tmp_path, "latin", "han")
    lookalikes.build(faces, model(network, "WEIGHTS"), pages=24, steps=200)
    measures, truths, _ = examples_in(faces[:1], pages=12)
    chances = [network.odds_by_ink(each)[network.TWINS[truth]] for each, truth in zip(measures, truths, strict=True)]
    assert np.mean(np.array(chances) > 0.5) > 0.8


def test_the_skimmers_examples_are_like_those_that_the_shipped_one_learnt(tmp_path):
    examples = skimmer_examples(own_faces(tmp_path, "latin"), 40)
    truths = ["".join(skimmer.ALPHABET[each] for each in classes) for _, classes in examples]
    reads = [text_of(decoded(skimmer.probabilities(line), skimmer.ALPHABET, 1)) for line, _ in examples]
    assert sum(map(Levenshtein.distance, reads, truths)) < 0.05 * sum(map(len, truths))


def test_the_skimmers_layers_make_a_network_that_loads(model):
    channels = [1, *(layer.channels for layer in LAYERS)]
    weights = [
        (np.zeros((layer.channels, inputs, *layer.kernel)), np.arange(layer.channels) == 5)
        for layer, inputs in zip(LAYERS, channels, strict=False)
    ]
    save_model(model(skimmer, "WEIGHTS"), skimmer.FORMAT_VERSION, {"onnx": np.frombuffer(as_onnx(weights), np.uint8)})
    odds = skimmer.probabilities(np.zeros((skimmer.HEIGHT, 10 * skimmer.STEP), np.uint8))
    assert odds.shape == (10, len(skimmer.ALPHABET))
    assert set(odds.argmax(axis=1)) == {5}


@pytest.mark.parametrize(
    ("module", "constant", "pdf"),
    [
        (references, "FILE", healthy),
        (network, "WEIGHTS", lambda: scanned(["Ask for lot QL-10O7 today."])),
        (skimmer, "WEIGHTS", lambda: scanned(["Ask for it today."])),
    ],
    ids=["references", "lookalikes", "skimmer"],
)
def test_a_model_of_another_format_is_named_as_a_fault_of_the_installation(model, module, constant, pdf):
    arrays = load_model(getattr(module, constant), module.FORMAT_VERSION)
    save_model(path := model(module, constant), 99, arrays)
    with pytest.raises(InstallationError, match=rf"{path.name} has format 99, not {module.FORMAT_VERSION}\. Run"):
        words_of(pdf())


def test_a_model_that_states_no_format_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", weights=np.zeros(3))
    with pytest.raises(InstallationError, match="format 0, not 1"):
        load_model(tmp_path / "model.npz", 1)


def test_the_wheel_has_the_models_and_not_their_builders():
    files = [Path(file.distribution_path) for file in WheelBuilder(str(ROOT)).recurse_included_files()]
    models = {file.stem for file in files if file.suffix == ".npz"}
    assert models == {"references", "weights", "tex_fonts", "judges", "skimmer"}
    assert {file.parts[0] for file in files} == {"clearcopy"}
