"""Rewrites the recogniser so that its large products are taken in 8-bit integers, which halves its time."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

RUNTIME_OPERATORS = "com.microsoft"
# The last layer has a column for each character of the alphabet. No other has nearly as many.
FEWEST_CLASSES = 10_000


def quantised(path: Path) -> bytes:
    model = onnx.load(path)
    graph = model.graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    bias_after = {node.input[0]: node for node in graph.node if node.op_type == "Add" and node.input[1] in constants}
    instead: dict[str, list[onnx.NodeProto]] = {}
    for node in graph.node:
        if (bias := bias_after.get(node.output[0])) and (matrix := _matrix_of(node, constants)) is not None:
            instead |= {node.output[0]: [], bias.output[0]: _in_integers(node, bias, matrix, constants)}
    nodes = [new for node in graph.node for new in instead.get(node.output[0], [node])]
    used = {name for node in nodes for name in node.input}
    tensors = [numpy_helper.from_array(values, name) for name, values in constants.items() if name in used]
    model.graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, tensors))
    model.opset_import.append(helper.make_opsetid(RUNTIME_OPERATORS, 1))
    return bytes(model.SerializeToString())


def _matrix_of(node: onnx.NodeProto, constants: dict[str, NDArray[Any]]) -> NDArray[np.float32] | None:
    """The weights of a layer that is worth it: the last, or one that doubles or halves each pixel's channels.

    The others are quick, and a few of them would lose more by rounding than all of these together.
    """
    weights = constants.get(node.input[1]) if node.op_type in ("Conv", "MatMul") else None
    if weights is None:
        return None
    if node.op_type == "MatMul":
        return weights if weights.shape[1] >= FEWEST_CLASSES else None
    fewer, more = sorted(weights.shape[:2])
    return weights[:, :, 0, 0].T if weights.shape[2:] == (1, 1) and more == 2 * fewer else None


def _in_integers(
    node: onnx.NodeProto, bias: onnx.NodeProto, matrix: NDArray[np.float32], constants: dict[str, NDArray[Any]]
) -> list[onnx.NodeProto]:
    """What takes the place of a layer and its bias. Their constants are added to the others."""
    source, result = node.input[0], bias.output[0]
    weights, scales, offsets, rows, product = (
        f"{result}.{part}" for part in ("weights", "scales", "offsets", "in", "out")
    )
    constants[offsets] = constants[bias.input[1]].ravel()
    constants[scales] = np.abs(matrix).max(axis=0).clip(min=1e-12) / 127
    constants[weights] = np.round(matrix / constants[scales]).astype(np.int8)

    def multiply(factor: str, output: str) -> onnx.NodeProto:
        inputs = [factor, weights, scales, "", offsets]
        return helper.make_node("DynamicQuantizeMatMul", inputs, [output], domain=RUNTIME_OPERATORS)

    if node.op_type == "MatMul":
        return [multiply(source, result)]
    return [
        helper.make_node("Transpose", [source], [rows], perm=(0, 2, 3, 1)),
        multiply(rows, product),
        helper.make_node("Transpose", [product], [result], perm=(0, 3, 1, 2)),
    ]
