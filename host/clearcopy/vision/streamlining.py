"""Rewrites a segmentation network so that it gives the same answers in less than half the time."""

from pathlib import Path

import onnx
from onnx import helper, numpy_helper


def streamlined(path: Path, output: str) -> bytes:
    """For one picture at a time, and without all that only its other outputs need."""
    model = onnx.load(path)
    graph = model.graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    needed, nodes = {output}, []
    for node in reversed(graph.node):
        if needed.isdisjoint(node.output):
            continue
        # ONNX Runtime fuses a LeakyRelu with the convolution before it, but copies each picture twice for a PRelu.
        is_leaky = node.op_type == "PRelu" and constants[node.input[1]].size == 1
        alpha = constants[node.input[1]].item() if is_leaky else None
        nodes.append(helper.make_node("LeakyRelu", node.input[:1], node.output, alpha=alpha) if is_leaky else node)
        needed.update(nodes[-1].input)
    graph.input[0].type.tensor_type.shape.dim[0].dim_value = 1
    outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None)]
    tensors = [tensor for tensor in graph.initializer if tensor.name in needed]
    graph.CopyFrom(helper.make_graph(nodes[::-1], graph.name, graph.input, outputs, tensors))
    return bytes(model.SerializeToString())
