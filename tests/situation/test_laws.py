"""Laws on hand-built graphs: solving in any direction, functions, signs, steps and JSON."""

import json
from dataclasses import replace
from fractions import Fraction as F

import pytest

from smart_lib.situation.equations import Contradictory, Undetermined
from smart_lib.situation.graph import (
    Constant,
    Given,
    Goal,
    Graph,
    Label,
    Law,
    Node,
    Operation,
    Relation,
    Term,
)
from smart_lib.situation.laws import evaluate, isolate, write
from smart_lib.situation.serial import from_json, graph_to_json
from smart_lib.situation.solving import solve_graph

a, b, c, d = (Term(name, ("e1",)) for name in "abcd")


def op(operator, *arguments):
    return Operation(operator, tuple(Constant(F(x)) if type(x) is int else x for x in arguments))


def graph(laws, goal, signs="positive", **values):
    given = tuple(Given(name, F(value), "", (0, 1)) for name, value in values.items())
    shape = Node("e1", "event", (0, 2), "w", given, "shape", (Label("a", "面积", "平方米"),))
    laws = tuple(Law(lhs, rhs, "shape", "面积＝长×宽", "a law") for lhs, rhs in laws)
    nodes = (Node("w", "world", None, None), shape)
    return Graph("故事", nodes, (), Goal(goal), signs=signs, source="frames", laws=laws)


@pytest.mark.parametrize(
    ("laws", "goal", "values", "answer"),
    [
        ([(a, op("×", b, c))], a, {"b": 3, "c": 4}, 12),
        ([(a, op("×", b, c))], b, {"a": 12, "c": 4}, 3),
        ([(a, op("÷", b, c))], c, {"a": 3, "b": 12}, 4),
        ([(a, op("×", b, b))], b, {"a": "2.25"}, F(3, 2)),
        ([(a, op("×", op("×", b, b), b))], b, {"a": 27}, 3),
        ([(a, op("root", b))], a, {"b": 49}, 7),
        ([(a, op("root", b, 3))], b, {"a": 2}, 8),
        ([(a, op("×", b, b)), (c, op("×", op("×", 3, b), b))], c, {"a": 10}, 30),
        ([(a, op("×", b, c)), (d, op("×", op("+", b, 2), c))], b, {"a": 40, "d": 50}, 8),
        ([(a, op("gcd", b, c, 30))], a, {"b": 12, "c": 18}, 6),
        ([(a, op("lcm", b, c))], a, {"b": 4, "c": 6}, 12),
        ([(a, op("floor", op("÷", b, c)))], a, {"b": 50, "c": 3}, 16),
        ([(a, op("ceil", op("÷", b, c)))], a, {"b": 50, "c": 3}, 17),
        ([(a, op("+", op("remainder", b, c), 1))], a, {"b": 51, "c": 3}, 1),
        ([(a, op("−", op("max", b, c), op("min", b, c)))], a, {"b": 5, "c": 8}, 3),
        ([(a, op("compare", b, c))], a, {"b": 5, "c": 5}, 1),
        ([(a, op("round", b, 1))], a, {"b": "0.25"}, F(3, 10)),
    ],
)
def test_laws_are_solved_and_survive_json(laws, goal, values, answer):
    story = graph(laws, goal, **values)
    assert solve_graph(story).answer == answer
    assert from_json(json.loads(json.dumps(graph_to_json(story))), Graph) == story


@pytest.mark.parametrize(
    ("laws", "values", "error"),
    [
        ([(a, op("×", b, b))], {"a": 2}, Undetermined),  # no exact root
        ([(a, op("×", b, c)), (d, op("+", b, c))], {"a": 12, "d": 7}, Undetermined),  # 3 or 4
        ([(a, op("floor", b))], {"a": 2}, Undetermined),
        ([(a, op("+", b, c))], {"a": 2, "c": 5}, Contradictory),
        ([(b, op("÷", a, op("−", c, 5)))], {"a": 2, "c": 5}, Contradictory),
    ],
)
def test_no_solution(laws, values, error):
    with pytest.raises(error):
        solve_graph(graph(laws, b, **values))


@pytest.mark.parametrize(("signs", "taken", "left"), [("not negative", 5, 0), ("any", 8, -3)])
def test_zero_and_negative_answers_need_their_signs(signs, taken, left):
    by_law = graph([(a, op("−", b, c))], a, signs, b=5, c=taken)
    by_relation = replace(by_law, laws=(), relations=(Relation(a, c, F(-1), base=b),))
    for story in (by_law, by_relation):
        solution = solve_graph(story)
        assert (solution.answer, solution.steps[-1].equation) == (left, f"x = {left}")
        with pytest.raises(Contradictory):
            solve_graph(replace(story, signs="positive"))


def test_rounding_to_the_nearest():
    story = replace(graph([], a, a=10, b=7), goal=Goal(a, over=b, rounding="nearest", places=2))
    assert solve_graph(story).steps[-1].equation == "x = 10 ÷ 7 = (10/7), rounded nearest 1.43"


def test_laws_are_listed_in_equations_and_steps():
    solution = solve_graph(graph([(a, op("×", op("+", b, c), 2))], b, a=26, c=4))
    assert "e1.a = (e1.b + e1.c) × 2" in solution.equations
    assert solution.steps[2].equation == "26 = (e1.b + 4) × 2, so e1.b = 9"


@pytest.mark.parametrize("term", [a, b, c, d])
def test_a_law_turned_round_keeps_its_values(term):
    law = Law(a, op("÷", op("−", 20, b), op("+", c, op("×", 2, d))))
    values = {("e1", name): F(value) for name, value in zip("abcd", (2, 6, 1, 3), strict=True)}
    assert evaluate(isolate(law, term), values) == values["e1", term.attribute]


def test_brackets_are_written_only_where_needed():
    nested = op("−", op("×", op("+", a, b), c), op("−", d, op("gcd", a, 4)))
    assert write(nested, lambda term: term.attribute) == "(a + b) × c − (d − gcd(a, 4))"


def test_a_graph_stored_before_laws_still_loads():
    data = graph_to_json(graph([], a, a=3))
    del data["laws"], data["nodes"][1]["frame"], data["nodes"][1]["labels"]
    assert solve_graph(from_json(data, Graph)).answer == 3
