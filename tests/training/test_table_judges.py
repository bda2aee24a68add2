import shutil

import lightgbm
import numpy as np
import pytest
from clearcopy.layout.tables.cells import judges
from training.tables import fitting, tex
from training.tables.build import build
from training.tables.composing import compose
from training.tables.draft import Dice
from training.tables.typesetting import Producer, typeset

from tests.browser.conftest import require
from tests.factory.tables import FARES, rows_in, set_rows


def test_a_forest_gives_the_odds_that_its_library_gives():
    measures = np.random.default_rng(0).normal(size=(2000, 5)).astype(np.float32)
    answers = measures[:, 0] * measures[:, 3] > 0.2
    grown = lightgbm.train(fitting.SETTINGS | {"feature_fraction": 1}, lightgbm.Dataset(measures, answers), 20)
    odds = fitting.as_forest(grown, list("abcde")).odds(measures)
    assert odds == pytest.approx(grown.predict(measures), abs=0.002)


@pytest.mark.parametrize("is_tex", [True, False])
def test_the_cells_of_a_draft_never_overlap(is_tex):
    for seed in range(150):
        draft = compose(Dice(seed), is_tex)
        places = [(row, col) for cell in draft.cells for row in cell.rows for col in cell.cols]
        assert len(places) == len(set(places))
        assert all(col < len(draft.columns) for _, col in places)


def test_a_seed_always_gives_the_same_document():
    first, second, other = (tex.document([compose(dice, True)], dice) for dice in map(Dice, (1, 1, 2)))
    assert first == second != other


def test_judges_that_are_built_from_typeset_tables_read_a_table(tmp_path, monkeypatch):
    require(shutil.which(Producer.CHROMIUM), Producer.CHROMIUM)
    build(typeset(Producer.CHROMIUM, 0, 30), tmp_path / "judges.npz", trees=30)
    monkeypatch.setattr(judges, "FORESTS", tmp_path / "judges.npz")
    monkeypatch.setattr(judges, "_forests", judges._forests.__wrapped__)
    assert rows_in(set_rows(FARES)) == FARES
