"""The pupil's picture of a problem: a sketch of its shape, a bar model, or nothing."""

from contextlib import suppress

from smart_lib.figures.pictures.bar_drawing import draw_bars
from smart_lib.figures.pictures.bars import bar_model
from smart_lib.figures.pictures.sketches import sketch
from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Graph


def picture(graph: Graph) -> str:
    """A solved graph as SVG, or "" if no picture would be true to it.

    The voter's graphs are never drawn: their nodes are steps of arithmetic, not things.
    """
    if graph.source != "voter":
        with suppress(NoSolution):
            model = bar_model(graph)
            return draw_bars(model) if model else sketch(graph)
    return ""
