"""Common sense about two travellers who set out in opposite directions."""

import re
from dataclasses import replace
from fractions import Fraction

from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Given, Graph
from smart_lib.situation.solving import solve_graph

# "In opposite directions", and a last clause about how far apart they are.
_PART = re.compile("(?:相反的?方向|反方向|[背反]向|相背).*相距[^,.]*[.?]?$")
_OTHERWISE = re.compile("同向|追|[掉调]头|返回|[环圆]形|跑道|[顺逆][水流风]")  # they turn, or loop
_FASTER = Fraction(101, 100)


def is_parting(text: str) -> bool:
    """Whether a normalised text asks about the gap between two who only move apart."""
    return bool(_PART.search(text)) and not _OTHERWISE.search(text)


def sets_speeds_against_each_other(graph: Graph) -> bool:
    """Whether one speed raises the answer and another lowers it. Parting speeds add."""
    graph = replace(graph, goal=replace(graph.goal, rounding=None))
    speeds = [given for node in graph.nodes for given in node.given if given.attribute == "rate"]
    try:
        answer = solve_graph(graph).answer
        changes = [solve_graph(_faster(graph, speed)).answer - answer for speed in speeds]
    except NoSolution:
        return False
    return min(changes, default=0) < 0 < max(changes)


def _faster(graph: Graph, speed: Given) -> Graph:
    faster = replace(speed, value=speed.value * _FASTER)
    nodes = (
        replace(node, given=tuple(faster if given is speed else given for given in node.given))
        for node in graph.nodes
    )
    return replace(graph, nodes=tuple(nodes))
