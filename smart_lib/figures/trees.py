"""A dependency tree as labelled arcs over a row of glossed words."""

from collections.abc import Mapping, Sequence

from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smart_lib.figures.style import PALETTE
from smart_lib.situation.graph import Span
from smart_lib.text.dependencies import Tree

ROLE_COLOURS = dict(zip(("attribute", "event", "agent"), PALETTE, strict=False))
INK = "#444444"


def draw_tree(tree: Tree, glosses: Sequence[str], roles: Mapping[str, Span]) -> Figure:
    """Draw one sentence, with the words of each role in its colour and the role's name below."""
    arcs = [(t.head, word) for word, t in enumerate(tree.tokens) if t.head is not None]
    heights = _heights(arcs)
    top, count = max(heights.values(), default=0) + 0.5, len(tree.tokens)
    figure, axes = pyplot.subplots(figsize=(0.8 * count, 0.33 * (top + 2.6)))
    axes.set(xlim=(-0.5, count - 0.5), ylim=(-2.6, top))
    axes.set_axis_off()
    for (head, word), height in heights.items():
        _draw_arc(axes, head, word, height, tree.tokens[word].label)
    role_of = {word: role for role, span in roles.items() for word in tree.within(span)}
    for word, (token, gloss) in enumerate(zip(tree.tokens, glosses, strict=True)):
        role = role_of.get(word, "")
        colour = ROLE_COLOURS.get(role, INK)
        axes.text(word, -0.85, token.text, size=14, ha="center", color=colour)
        axes.text(word, -1.6, gloss, size=10, ha="center", color=INK, style="italic")
        axes.text(word, -2.35, role, size=9, ha="center", color=colour)
    return figure


def _heights(arcs: Sequence[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """Each arc clears the shorter arcs that it spans."""
    heights: dict[tuple[int, int], int] = {}
    for arc in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        inside = (h for other, h in heights.items() if min(arc) <= min(other) < max(arc))
        heights[arc] = max(inside, default=0) + 1
    return heights


def _draw_arc(axes: Axes, head: int, word: int, height: int, label: str) -> None:
    foot = head + (0.22 - 0.04 * height) * (1 if word > head else -1)  # taller arcs stand inside
    axes.plot([foot, foot, word, word], [0, height, height, 0.2], color=INK, linewidth=0.8)
    axes.plot(word, 0.15, marker="v", markersize=4, color=INK)
    axes.text((foot + word) / 2, height + 0.12, label, size=9, ha="center", color=INK)
