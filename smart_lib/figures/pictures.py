"""The pupil's picture of a problem: a sketch of its shape, a bar model, or nothing."""

from smart_lib.figures.bar_drawing import draw_bars
from smart_lib.figures.bars import bar_model
from smart_lib.figures.sketches import sketch
from smart_lib.situation.graph import Graph


def picture(graph: Graph) -> str:
    """A solved graph as SVG, or "" if no picture would be true to it.

    The voter's graphs are never drawn: their nodes are steps of arithmetic, not things.
    """
    if graph.source == "voter":
        return ""
    model = bar_model(graph)
    return draw_bars(model) if model else sketch(graph)
