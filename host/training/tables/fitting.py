"""Grows a forest on the examples of one question."""

from typing import Any

import lightgbm
import numpy as np
from clearcopy.layout.tables.cells.judges import DEPTH, Forest, Question
from numpy.typing import NDArray

from training.tables.oracle import Examples

SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.16,
    "max_depth": DEPTH,
    "num_leaves": 40,
    "min_data_in_leaf": 25,
    "lambda_l2": 3,
    "max_delta_step": 3,
    # Each tree sees few of the measures, so that no answer hangs on one that a real table may lack.
    "feature_fraction": 0.35,
    "max_bin": 127,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
TREES = 130
# The share of the measures that are swapped for another example's.
SPOILED = 0.03
# Clues that can only speak for a yes (1), or against it (-1).
LEANINGS = {
    Question.GAP: {
        "gap": 1,
        "in spaces": 1,
        "in gutters": 1,
        "gap share": 1,
        "ink share": -1,
        "cuts that are ruled": -1,
    },
    Question.WRAP: {
        "drop": -1,
        "room for next word": -1,
        "share of room": -1,
        "over least drop of values": -1,
        "rules": -1,
        "shading edges": -1,
        "lower small": 1,
        "upper unfinished": 1,
        "bands of one row": 1,
    },
    Question.ROW: {"own ruled": 1, "drop": 1},
    Question.ACROSS: {"off centre": -1, "off any": -1, "rules inside": -1},
    Question.DOWN: {"off centre": -1, "off any": -1, "rules inside": -1},
}


def fit(question: Question, examples: Examples, trees: int = TREES) -> Forest:
    measures, answers = np.concatenate(examples.measures), np.concatenate(examples.answers)
    settings = SETTINGS | {"monotone_constraints": [LEANINGS.get(question, {}).get(name, 0) for name in examples.names]}
    grown = lightgbm.train(settings, lightgbm.Dataset(_spoiled(measures), answers), trees)
    return as_forest(grown, examples.names)


def _spoiled(measures: NDArray[np.float32]) -> NDArray[np.float32]:
    """Real tables break the habits of made-up ones, so a judge must learn to do without any one measure."""
    chance = np.random.default_rng(0)
    is_spoiled = chance.random(measures.shape, np.float32) < chance.uniform(0, 2 * SPOILED, (len(measures), 1))
    return np.where(is_spoiled, chance.permutation(measures), measures)


def as_forest(grown: lightgbm.Booster, names: list[str]) -> Forest:
    roots: list[dict[str, Any]] = [tree["tree_structure"] for tree in grown.dump_model()["tree_info"]]
    nodes = list(roots)
    splits: list[tuple[int, float, int, float]] = []
    for at, node in enumerate(nodes):
        if "leaf_value" in node:
            splits.append((0, np.inf, at, node["leaf_value"]))
        else:
            splits.append((node["split_feature"], node["threshold"], len(nodes), 0))
            nodes += [node["left_child"], node["right_child"]]
    measure, threshold, child, score = np.array(splits).T
    numbers = np.arange(len(roots), dtype=np.int32), measure.astype(np.int16), threshold.astype(np.float32)
    return Forest(np.array(names), *numbers, child.astype(np.int32), score.astype(np.float16))
