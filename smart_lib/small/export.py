"""A trained student as one ONNX graph, with the voter's loop inside it.

The graph is traced from the networks that were trained, so there is no second copy of them. All
of a batch takes one call, which matters in a browser, where each call is awaited.
"""

import io
import warnings
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
import onnx
import torch
from onnx import GraphProto, TensorProto, compose, helper, numpy_helper
from torch import Tensor, nn

from smart_lib.ranker.arrays import Inputs, Outputs
from smart_lib.ranker.evidence import Evidence
from smart_lib.ranker.mentions import Batch
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.operations import MOST_STEPS
from smart_lib.ranker.voter import BeamState, Poll
from smart_lib.small.encoder import SmallEncoder
from smart_lib.small.model import feeds_of

_OPSET = 17
_VOTES = Outputs._fields[2:]
_POLL = (*(f"beam {name}" for name in BeamState._fields), *Poll._fields[1:-1], *_VOTES)

Tensors = tuple[Tensor, ...]


def export(student: Ranker, samples: Sequence[Evidence]) -> bytes:
    """The graph from `feeds_of` to `Outputs`. Any few problems serve as `samples` to trace."""
    encoder = cast(SmallEncoder, student.cpu().eval().encoder)

    def start(ids: Tensor, *inputs: Tensor) -> Tensors:
        batch = Batch(encoder.read(ids), *inputs)
        mentions = student.story(batch)
        poll = student.voter.open(batch, mentions)
        return student.logits(batch, mentions), student.trust.clone(), *_flat(poll)

    def step(*parts: Tensor) -> Tensors:
        beam, (owners, scores, paths, *votes) = BeamState(*parts[:4]), parts[4:]
        poll = student.voter.advance(Poll(beam, owners, scores, paths, tuple(votes)))
        return (poll.owners >= 0).sum() > 0, *_flat(poll)

    feeds = tuple(
        map(torch.from_numpy, feeds_of(samples, encoder.alphabet, student.names).values())
    )
    opened, before, after = ([f"{when} {i}" for i in range(len(_POLL))] for when in "abc")
    graph = _traced(student, start, feeds, ["ids", *Inputs._fields], ["logits", "trust", *opened])
    body = _traced(student, step, start(*feeds)[2:], before, ["going", *after])
    _loop(graph, compose.add_prefix_graph(body, "step/"))
    opsets = [helper.make_opsetid("", _OPSET)]
    return bytes(helper.make_model_gen_version(graph, opset_imports=opsets).SerializeToString())


def _flat(poll: Poll) -> Tensors:
    return *poll.beam, poll.owners, poll.scores, poll.paths, *poll.votes


class _Function(nn.Module):
    """A function of a network's weights, in the form that the exporter takes."""

    def __init__(self, network: nn.Module, function: Callable[..., Tensors]) -> None:
        super().__init__()
        self.network, self.forward = network, function
        self.eval()


def _traced(
    network: nn.Module,
    function: Callable[..., Tensors],
    sample: Tensors,
    inputs: list[str],
    outputs: list[str],
) -> GraphProto:
    """The graph of `function`, with every size left open."""
    tensors = zip((*inputs, *outputs), (*sample, *function(*sample)), strict=True)
    axes = {name: list(range(tensor.ndim)) for name, tensor in tensors}
    exporter: Any = torch.onnx  # its stubs are those of the newer exporter
    exporter.register_custom_op_symbolic("aten::unflatten", _unflatten, _OPSET)
    # torch's newer exporter refuses sizes that depend on the data, as the voter's all do.
    with warnings.catch_warnings(action="ignore"), io.BytesIO() as file:
        exporter.export(
            _Function(network, function), sample, file, input_names=inputs, output_names=outputs,
            dynamic_axes=axes, opset_version=_OPSET, dynamo=False,
        )  # fmt: skip
        return _halved(onnx.load_from_string(file.getvalue()).graph)


def _unflatten(graph: Any, tensor: Any, _last_axis: Any, sizes: Any) -> Any:
    """As attention uses it, on three axes. torch's own would fix the sample's sizes for good."""
    kept = graph.op("Constant", value_t=torch.tensor([0, 0]))
    return graph.op("Reshape", tensor, graph.op("Concat", kept, sizes, axis_i=0))


def _halved(graph: GraphProto) -> GraphProto:
    """Store the weights in half precision. They are widened again, once, on loading."""
    for weight in graph.initializer:
        if weight.data_type == TensorProto.FLOAT:
            name, half = weight.name, numpy_helper.to_array(weight).astype(np.float16)
            weight.CopyFrom(numpy_helper.from_array(half, f"{name} halved"))
            graph.node.insert(
                0, helper.make_node("Cast", [weight.name], [name], to=TensorProto.FLOAT)
            )
    return graph


def _loop(graph: GraphProto, body: GraphProto) -> None:
    """Run `body` on the poll that `graph` ends with, while any working goes on."""
    for name, kind in (("still going", TensorProto.BOOL), ("step", TensorProto.INT64)):
        body.input.insert(0, helper.make_tensor_value_info(name, kind, []))
    limits = {"most steps": np.array(MOST_STEPS, np.int64), "begun": np.array(True)}
    graph.initializer.extend(numpy_helper.from_array(v, name) for name, v in limits.items())
    opened = [output.name for output in graph.output[2:]]
    closed = [f"closed {name}" for name in opened[: -len(_VOTES)]] + list(_VOTES)
    graph.node.append(helper.make_node("Loop", [*limits, *opened], closed, body=body))
    del graph.output[2 : -len(_VOTES)]
    for output, name in zip(graph.output[2:], _VOTES, strict=True):
        output.name = name
