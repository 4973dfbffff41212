"""The engine of frames, and the example of every row."""

import json
from fractions import Fraction

import pytest

from smart_lib.parsing.frames import FRAMES, propose
from smart_lib.parsing.frames.constructions import CONSTRUCTIONS
from smart_lib.situation.equations import signed
from smart_lib.situation.graph import Graph
from smart_lib.situation.laws import terms_of
from smart_lib.situation.serial import from_json, graph_to_json
from smart_lib.situation.solving import solve_graph
from smart_lib.text.reader import read


@pytest.mark.parametrize("frame", FRAMES, ids=lambda frame: frame.name)
def test_each_frame_solves_its_example(frame):
    text, answer = frame.example
    (proposal,) = propose(read(text))
    graph = proposal.graph
    assert proposal.answer == solve_graph(graph).answer == Fraction(answer)
    assert frame.name in {node.frame for node in graph.nodes} | {law.frame for law in graph.laws}
    labelled = {(node.id, label.attribute) for node in graph.nodes for label in node.labels}
    assert {v for law in graph.laws for t in terms_of(law) for v, _ in signed(t)} <= labelled
    assert from_json(json.loads(json.dumps(graph_to_json(graph))), Graph) == graph


@pytest.mark.parametrize("row", CONSTRUCTIONS, ids=lambda row: row.name)
def test_each_construction_solves_its_example(row):
    text, answer = row.example
    (proposal,) = propose(read(text))
    assert proposal.answer == Fraction(answer)
    assert row.noun in {label.name for node in proposal.graph.nodes for label in node.labels}
