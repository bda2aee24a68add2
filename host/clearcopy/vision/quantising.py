"""Has ONNX Runtime quantise the recogniser's large products to 8-bit integers, which halves its time."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from clearcopy.vision.inference import runtime

# The last layer has a column for each character of the alphabet. No other has nearly as many.
FEWEST_CLASSES = 10_000


def quantised(path: Path) -> bytes:
    runtime()
    from onnxruntime.quantization import quantize_dynamic

    model = onnx.load(path)
    products = _rewrite_as_products(model.graph)
    with TemporaryDirectory() as folder:
        output = Path(folder, path.name)
        quantize_dynamic(model, output, ["MatMul"], per_channel=True, nodes_to_quantize=products)
        return output.read_bytes()


def _rewrite_as_products(graph: onnx.GraphProto) -> list[str]:
    """Only matrix products are quicker in integers, so convolutions of one pixel become such. Returns their names."""
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    bias_after = {node.input[0]: node for node in graph.node if node.op_type == "Add" and node.input[1] in constants}
    instead: dict[str, list[onnx.NodeProto]] = {}
    products = []
    for node in graph.node:
        if (bias := bias_after.get(node.output[0])) and (matrix := _matrix_of(node, constants)) is not None:
            products.append(node.name)
            if node.op_type == "Conv":
                constants |= {node.input[1]: matrix, bias.input[1]: constants[bias.input[1]].ravel()}
                instead |= {node.output[0]: [], bias.output[0]: _as_product(node, bias)}
    nodes = [new for node in graph.node for new in instead.get(node.output[0], [node])]
    tensors = [numpy_helper.from_array(values, name) for name, values in constants.items()]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, tensors))
    return products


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


def _as_product(convolution: onnx.NodeProto, bias: onnx.NodeProto) -> list[onnx.NodeProto]:
    rows, product, biased = (f"{bias.output[0]}.{part}" for part in ("rows", "product", "biased"))
    return [
        helper.make_node("Transpose", convolution.input[:1], [rows], perm=(0, 2, 3, 1)),
        helper.make_node("MatMul", [rows, convolution.input[1]], [product], name=convolution.name),
        helper.make_node("Add", [product, bias.input[1]], [biased]),
        helper.make_node("Transpose", [biased], bias.output, perm=(0, 3, 1, 2)),
    ]
