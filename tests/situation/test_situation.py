"""The situation model on hand-built graphs: predicates, exact solving, steps and JSON."""

import json
import sys
from dataclasses import replace
from fractions import Fraction as F
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smart_lib import Result
from smart_lib.situation import solving
from smart_lib.situation.equations import Contradictory, NoSolution, Undetermined
from smart_lib.situation.estimate import estimate
from smart_lib.situation.graph import Given, Goal, Graph, Node, Relation, Term, spell
from smart_lib.situation.serial import from_json, graph_to_json
from smart_lib.situation.solving import solve_graph

seeded = settings(derandomize=True, deadline=None, max_examples=60)
positive = st.fractions(min_value=F(1, 100), max_value=1000, max_denominator=100)


def total(*nodes, function=None):
    return Term("total", nodes, function)


def graph(events, relations, goal, world=None):
    def facts(values):
        return tuple(Given(name, F(value), "", (0, 2)) for name, value in (values or {}).items())

    nodes = [Node("w", "world", None, None, facts(world)), Node("a1", "agent", (2, 4), "w")]
    nodes += [Node(f"e{i}", "event", (0, 4), "a1", facts(e)) for i, e in enumerate(events, 1)]
    return Graph("故事正文", tuple(nodes), tuple(relations), goal)


def quickly(story):
    values = {(n.id, fact.attribute): fact.value for n in story.nodes for fact in n.given}
    return estimate(values, story.relations, story.goal)


BOOK = graph(
    [{}, {"total": 24}, {}],
    [
        Relation(total("e1"), total("w"), F(1, 6), span=(0, 2)),
        Relation(total("e3"), total("e1", "e2", function="Sum"), F(3, 2), style="percent"),
        Relation(total("w", "e1", "e2", "e3", function="Left"), total("w"), F(1, 4)),
    ],
    Goal(total("w")),
)


def test_the_book_of_table_s2():
    solution = solve_graph(BOOK)
    assert solution.answer == 180
    assert solution.values["e3", "total"] == 81
    assert "e3.total = 150% × (e1.total + e2.total)" in solution.equations


@pytest.mark.parametrize(
    ("fields", "predicate", "value"),
    [
        ({}, "Equal(Total(e2), Total(e1))", 40),
        ({"offset": F(5)}, "More_than(Total(e2), Total(e1), 5)", 45),
        ({"offset": F(-5)}, "Less_than(Total(e2), Total(e1), 5)", 35),
        ({"factor": F(3)}, "Times_of(Total(e2), Total(e1), 3)", 120),
        ({"factor": F(3), "offset": F(2)}, "More_than(Total(e2), 3 × Total(e1), 2)", 122),
        (
            {"factor": F(-1, 4), "base": total("e1"), "style": "fraction"},
            "Less_than(Total(e2), Total(e1), 1/4 × Total(e1))",
            30,
        ),
    ],
)
def test_predicates(fields, predicate, value):
    relation = Relation(total("e2"), total("e1"), **fields)
    assert str(relation) == predicate
    assert solve_graph(graph([{"total": 40}, {}], [relation], Goal(total("e2")))).answer == value


def test_an_unknown_whole_cancels():
    rates = Relation(Term("rate", ("e3",)), Term("rate", ("e1", "e2"), "Sum"))
    same_job = [Relation(total("e1"), total(other)) for other in ("e2", "e3")]
    job = graph(
        [{"amount": 10}, {"amount": 15}, {}], [rates, *same_job], Goal(Term("amount", ("e3",)))
    )
    solution = solve_graph(job)
    assert solution.answer == 6 == pytest.approx(quickly(job))
    assert ("e1", "total") not in solution.values


@pytest.mark.parametrize(
    ("goal", "answer"),
    [
        (Goal(total("e1"), minus=total("e2")), 70),
        (Goal(total("e2"), over=total("e1")), F(13, 20)),
        (Goal(total("e1"), total("e2"), total("e1")), F(7, 20)),
        (Goal(total("e2"), over=total("e1"), style="tenths"), F(13, 2)),
        (Goal(total("e1"), over=total("e2"), rounding="up"), 2),
        (Goal(total("e1"), over=total("e2"), rounding="down"), 1),
    ],
)
def test_goals(goal, answer):
    assert solve_graph(graph([{"total": 200}, {"total": 130}], [], goal)).answer == answer


@pytest.mark.parametrize("solver", [solve_graph, quickly])
@pytest.mark.parametrize(
    ("story", "error"),
    [
        (graph([{"amount": 4}], [], Goal(total("e1"))), Undetermined),
        (graph([{"rate": 0, "total": 9}], [], Goal(Term("amount", ("e1",)))), Contradictory),
        (graph([{"rate": 2, "amount": 3, "total": 7}], [], Goal(total("e1"))), Contradictory),
        (
            graph([{"total": 14}], [], Goal(total("w", "e1", function="Left")), {"total": 10}),
            Contradictory,
        ),
    ],
)
def test_no_solution(solver, story, error):
    with pytest.raises(error):
        solver(story)


def test_steps_work_forwards_and_quote_their_words():
    share = Relation(total("e2"), total("e1"), F(3, 4), span=(2, 4), style="fraction")
    steps = solve_graph(graph([{"rate": 4, "amount": 7}, {}], [share], Goal(total("e2")))).steps
    assert [(step.equation, step.words) for step in steps[2:]] == [
        ("e1.total = 4 × 7 = 28", "故事正文"),
        ("e2.total = (3/4) × 28 = 21", "正文"),
        ("x = 21", ""),
    ]


@st.composite
def journeys(draw):
    """Any number of legs, with one speed hidden and the relations in any order."""
    legs = draw(st.lists(st.tuples(positive, positive), min_size=2, max_size=8))
    hidden = draw(st.integers(0, len(legs) - 1))
    events = [{"rate": rate, "amount": amount} for rate, amount in legs]
    speed = events[hidden].pop("rate")
    names = draw(st.permutations([f"e{i + 1}" for i in range(len(legs))]))
    whole = Relation(total("w"), total(*names, function="Sum"), source="nothing left")
    distance = {"total": sum(rate * amount for rate, amount in legs)}
    return graph(events, [whole], Goal(Term("rate", (f"e{hidden + 1}",))), distance), speed


@seeded
@given(journeys())
def test_both_solvers_recover_a_hidden_attribute(journey):
    story, speed = journey
    assert solve_graph(story).answer == speed
    assert quickly(story) == pytest.approx(float(speed), rel=1e-5)


def test_sympy_is_needed_only_for_equations_that_are_solved_together(monkeypatch):
    monkeypatch.setitem(sys.modules, "smart_lib.situation.elimination", None)
    left = Relation(total("w", "e1", function="Left"), offset=F(2))
    story = graph([{"rate": 4}], [left], Goal(Term("amount", ("e1",))), {"total": 30})
    assert solve_graph(story).answer == 7
    with pytest.raises(ImportError):
        solve_graph(BOOK)


@seeded
@given(st.lists(st.integers(-1, 4), min_size=5, max_size=5), st.sampled_from(["positive", "any"]))
def test_fractions_and_sympy_agree_on_zeros_and_signs(numbers, signs):
    def outcome():
        try:
            return solve_graph(replace(story, signs=signs))
        except NoSolution as error:
            return type(error)

    whole, rate, part, factor, offset = numbers
    left = Relation(total("w", "e1", function="Left"), total("e2"), F(factor), F(offset))
    goal = Goal(Term("amount", ("e1",)), over=total("e2"))
    story = graph([{"rate": rate}, {"total": part}], [left], goal, {"total": whole})
    with patch.object(solving, "_propagated", return_value={}):
        by_sympy = outcome()
    assert outcome() == by_sympy


@seeded
@given(journeys())
def test_results_survive_json(journey):
    story, _ = journey
    solution = solve_graph(story)
    result = Result(
        story.text, "rules", "solved", 7, solution.answer, steps=solution.steps, graph=story
    )
    assert Result.from_json(json.loads(json.dumps(result.to_json()))) == result


@seeded
@given(st.fractions(max_denominator=10**7))
def test_spelling_is_exact(number):
    assert F(spell(number)) == number


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(ValueError, match="format 99"):
        Result.from_json(Result("", "rules", "unsolved").to_json() | {"format": 99})


@pytest.mark.parametrize("factor", ["1e999999999", "1/0", "__import__('os')", 3])
def test_a_damaged_graph_is_refused(factor):
    data = graph_to_json(BOOK)
    data["relations"][0]["factor"] = factor
    with pytest.raises(ValueError, match="exact number"):
        from_json(data, Graph)
