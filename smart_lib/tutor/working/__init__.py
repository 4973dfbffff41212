"""A solved graph as a Chinese textbook sets it out: the lines, the 综合算式 and the 答."""

from collections.abc import Sequence
from dataclasses import replace

from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Goal, Graph
from smart_lib.situation.laws import PRECEDENCE
from smart_lib.situation.solving import solve_graph
from smart_lib.tutor import reasons
from smart_lib.tutor.lines import Line, Working
from smart_lib.tutor.values import ROUNDINGS, TENTHS, Value, in_units, numeral, written
from smart_lib.tutor.working.blackboard import Blackboard
from smart_lib.tutor.working.derivation import Derivation
from smart_lib.tutor.working.facts import Facts
from smart_lib.tutor.working.sentences import reply


def explain(graph: Graph, displays: Sequence[str] = ()) -> Working:
    """The working for all the goals of a graph that `solve_graph` solves.

    `displays` are the answers as the 答 should give them, if they are not just the numbers.
    """
    facts = Facts(_without_an_idle_whole(graph))
    answers = Derivation(facts).answers
    lines, last = Blackboard(answers).lines, answers[-1]
    if lines == Blackboard(answers[:-1]).lines and last.operator != "remainder":
        why = reasons.FOUND if last.operands else reasons.STATED
        lines.append(Line(in_units(last), last.name.heading or "答案", why))
    displays = displays or list(map(_display, graph.goals, answers))
    spans = [goal.span for goal in graph.goals]
    replies = (
        reply(facts.story, goal, answer, display, shared=spans.count(goal.span) > 1)
        for goal, answer, display in zip(graph.goals, answers, displays, strict=True)
    )
    expression, summary = _combined(last)
    return Working(tuple(lines), expression, f"答：{'，'.join(replies)}。", summary)


def _without_an_idle_whole(graph: Graph) -> Graph:
    """Shares that follow from shares alone do not need the one size that the story gives."""
    sizes = sum(len(node.given) for node in graph.nodes)
    if sizes != 1 or len(graph.goals) > 1 or not graph.goal.over or graph.laws:
        return graph
    bare = replace(graph, nodes=tuple(replace(node, given=()) for node in graph.nodes))
    try:
        solve_graph(bare)
    except NoSolution:
        return graph
    return graph if any(relation.offset for relation in graph.relations) else bare


def _display(goal: Goal, answer: Value) -> str:
    return goal.words[bool(answer.number)] if goal.words else numeral(answer)


def _combined(answer: Value) -> tuple[str | None, str | None]:
    """The 综合算式, and the same with its result if that says more than one line does."""
    exact = answer.operands[0] if answer.operator in (*ROUNDINGS, TENTHS) else answer
    operators = {value.operator for value in exact.walk()}
    if operators - {"", *PRECEDENCE} or any(value.style == "clock" for value in exact.walk()):
        return None, None
    expression = written(exact, whole=True)
    if expression == written(exact) or (exact.converts and not exact.operands[0].operands):
        return expression, None
    if answer.operator in ROUNDINGS:
        return expression, f"{expression}≈{in_units(answer)}"
    return expression, f"{expression}={in_units(exact)}"
