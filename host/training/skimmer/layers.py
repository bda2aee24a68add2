"""The skimmer's layers, and their weights as a network for ONNX Runtime."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from clearcopy.ocr.engines.skimmer.network import ALPHABET, HEIGHT, Values
from onnx import NodeProto, TensorProto, helper, numpy_helper


class Layer(NamedTuple):
    """A convolution. Each pair is down, then along."""

    channels: int
    kernel: tuple[int, int]
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (0, 1)
    adds_its_input: bool = False


# Together they see some three letters on each side. That is too few to turn a misprint into the word that was meant.
LAYERS = (
    Layer(16, (4, 4), (2, 2), (1, 1)),
    Layer(48, (3, 4), (2, 2), (1, 1)),
    Layer(64, (3, 3), (2, 1), (1, 1)),
    Layer(128, (3, 3)),
    Layer(128, (1, 3), adds_its_input=True),
    Layer(128, (1, 5), padding=(0, 2), adds_its_input=True),
    Layer(128, (1, 5), padding=(0, 2), adds_its_input=True),
    Layer(len(ALPHABET), (1, 1), padding=(0, 0)),
)


def as_onnx(weights: Sequence[tuple[Values, Values]]) -> bytes:
    """Given each layer's kernel and bias. They are stored at half the precision, and half the size."""
    nodes, tensors = list[NodeProto](), list[TensorProto]()

    def then(operation: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(operation, inputs, [name := f"node{len(nodes)}"], **attributes))
        return name

    def constant(values: Values) -> str:
        tensors.append(numpy_helper.from_array(values.astype(np.float16), f"tensor{len(tensors)}"))
        return then("Cast", tensors[-1].name, to=TensorProto.FLOAT)

    values = "line"
    for layer, (kernel, bias) in zip(LAYERS, weights, strict=True):
        result = then("Conv", values, constant(kernel), constant(bias), strides=layer.stride, pads=layer.padding * 2)
        result = result if layer is LAYERS[-1] else then("Relu", result)
        values = then("Add", result, values) if layer.adds_its_input else result
    odds = then("Softmax", then("Transpose", values, perm=(0, 2, 3, 1)))
    line = helper.make_tensor_value_info("line", TensorProto.FLOAT, (1, 1, HEIGHT, "width"))
    graph = helper.make_graph(nodes, "skimmer", [line], [helper.make_tensor_value_info(odds, TensorProto.FLOAT, None)])
    graph.initializer.extend(tensors)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    return bytes(model.SerializeToString())
