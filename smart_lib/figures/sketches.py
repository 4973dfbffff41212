"""A labelled sketch of the one shape that a problem is about.

The sketch is in proportion, unless that would be too thin to label. It carries what the text
gives and what it asks, and nothing that the pupil has to find on the way.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from smart_lib.figures.canvas import ASKED, LINE, Canvas, Point, at
from smart_lib.situation.graph import Graph, Node, spell
from smart_lib.tutor.proportions import values_of

WIDE, TALL = 150, 90  # the most room that a shape takes
THINNEST = 0.3  # of its longest side
GAP = 5
# Words that make a shape more than its plain outline: by a wall, cut, joined, hollow or resized.
_ALTERED = re.compile("靠|切|剪|截[去成]|拼|挖去|空心|增加|减少|扩大|缩小")
_RIGHT_ANGLED = "直角"


@dataclass(frozen=True, slots=True)
class Shape:
    """What a drawer needs. It takes from `labels` those that it can place."""

    canvas: Canvas
    sizes: Mapping[str, float]
    labels: dict[str, str]
    text: str

    def fitted(self, *names: str, wide: int = 1) -> list[float]:
        """Sizes on the canvas, the first `wide` across and the rest upright."""
        longest = max(self.sizes[name] for name in names)
        shares = [max(self.sizes[name] / longest, THINNEST) for name in names]
        scale = min(WIDE / max(shares[:wide]), TALL / max(shares[wide:]))
        return [share * scale for share in shares]

    def label(self, name: str, point: Point, side: str) -> None:
        """Put an attribute's words above, below, left or right of a point."""
        dx, dy, anchor = {
            "above": (0, -LINE * 0.6, "middle"),
            "below": (0, LINE * 0.7, "middle"),
            "left": (-GAP, 0, "end"),
            "right": (GAP, 0, "start"),
        }[side]
        self.canvas.text(self.labels.pop(name, ""), (point[0] + dx, point[1] + dy), anchor)

    def upright(self, foot: Point, height: float, beside: float) -> None:
        """A dashed height with its right angle. Its words go clear of the shape, at `beside`."""
        x, y = foot
        self.canvas.line(foot, (x, y - height), kinds="dashed")
        self.canvas.line((x, y - GAP), (x + GAP, y - GAP), (x + GAP, y), kinds="thin")
        self.point_to("height", (x, y - height / 2), beside)

    def point_to(self, name: str, point: Point, beside: float) -> None:
        """Label something inside the shape from outside it, along a thin line."""
        if name in self.labels:
            self.canvas.line(point, (beside + GAP, point[1]), kinds="leader")
            self.label(name, (beside + GAP, point[1]), "right")


def sketch(graph: Graph) -> str:
    """The SVG, or "" unless the graph has exactly one shape and fixes its proportions."""
    framed = [node for node in graph.nodes if node.frame]
    if len(framed) != 1 or framed[0].frame not in DRAWERS or _ALTERED.search(graph.text):
        return ""
    (node,) = framed
    sizes = {a: float(value) for (owner, a), value in values_of(graph).items() if owner == node.id}
    sizes.setdefault("diameter", 2 * sizes.get("radius", 0))
    needs, draw = DRAWERS[node.frame or ""]
    if not all(sizes.get(name, 0) > 0 for name in needs.split()) or "depth" in sizes:
        return ""
    shape = Shape(Canvas(), sizes, _labels(graph, node), graph.text)
    draw(shape)
    left, right = (f(x for x, _ in shape.canvas.corners) for f in (min, max))
    bottom = max(y for _, y in shape.canvas.corners)
    # A law that words of the text call for says which faces count: 无盖 (no lid) makes it five.
    faces = [law.statement for law in graph.laws if law.span and law.lhs.attribute == "area"]
    for place, words in enumerate([*shape.labels.values(), *faces]):
        shape.canvas.text(words, ((left + right) / 2, bottom + GAP + LINE * (place + 0.5)))
    return shape.canvas.svg("示意图")


def _labels(graph: Graph, node: Node) -> dict[str, str]:
    """The words for each attribute that is given or asked, in the unit that the text uses."""
    names = {label.attribute: label.name for label in node.labels}
    amounts = {}
    for goal in graph.goals:
        if goal.term.nodes == (node.id,) and not (goal.minus or goal.over):
            amounts[goal.term.attribute] = ASKED + goal.unit
    for fact in node.given:
        written = str(fact.value) in graph.words(fact.span)
        amounts[fact.attribute] = spell(fact.value, "fraction" if written else "number") + fact.unit
    return {
        re.sub("^(stated|asked)_", "", attribute): names.get(attribute, "") + amount
        for attribute, amount in sorted(amounts.items(), key=lambda item: ASKED in item[1])
    }


def _rectangle(shape: Shape, across: str = "length", up: str = "width") -> None:
    w, h = shape.fitted(across, up)
    shape.canvas.polygon((0, 0), (w, 0), (w, h), (0, h), kinds="first")
    shape.label(across, (w / 2, h), "below")
    shape.label(up, (w, h / 2), "right")


def _parallelogram(shape: Shape) -> None:
    w, h = shape.fitted("base", "height")
    lean = min(w, h) / 3
    shape.canvas.polygon((lean, 0), (w + lean, 0), (w, h), (0, h), kinds="first")
    shape.upright((lean, h), h, w + lean)
    shape.label("base", (w / 2, h), "below")


def _triangle(shape: Shape) -> None:
    w, h = shape.fitted("base", "height")
    right = _RIGHT_ANGLED in shape.text
    apex = 0 if right else w / 2 if re.search("等腰|等边|红领巾", shape.text) else w / 3
    shape.canvas.polygon((apex, 0), (w, h), (0, h), kinds="first")
    if right:
        shape.label("height", (0, h / 2), "left")
    shape.upright((apex, h), h, (w + apex) / 2 + GAP)
    shape.label("base", (w / 2, h), "below")


def _trapezoid(shape: Shape) -> None:
    top, bottom, h = shape.fitted("top", "bottom", "height", wide=2)
    left = 0 if _RIGHT_ANGLED in shape.text else (bottom - top) / 2
    shape.canvas.polygon((left, 0), (left + top, 0), (bottom, h), (0, h), kinds="first")
    shape.upright((max(left, 0), h), h, max(bottom, left + top))
    shape.label("top", (left + top / 2, 0), "above")
    shape.label("bottom", (bottom / 2, h), "below")


def _ellipse(canvas: Canvas, y: float, rx: float, ry: float) -> str:
    canvas.corners += [(-rx, y - ry), (rx, y + ry)]
    radii = at((rx, ry))
    return f"M{at((-rx, y))}A{radii} 0 0 1 {at((rx, y))}A{radii} 0 0 1 {at((-rx, y))}Z"


def _across(shape: Shape, y: float, radius: float) -> None:
    """The diameter of a circle whose centre is at (0, y) if the text speaks of it, or a radius."""
    for name, start in (("diameter", -radius), ("radius", 0)):
        if name in shape.labels:
            shape.canvas.line((start, y), (radius, y))
            shape.canvas.path(_ellipse(shape.canvas, y, 1, 1))
            shape.label(name, (radius, y), "right")
            return


def _circle(shape: Shape) -> None:
    shape.canvas.path(_ellipse(shape.canvas, 0, TALL / 2, TALL / 2), kinds="first")
    _across(shape, 0, TALL / 2)


def _semicircle(shape: Shape) -> None:
    radius = WIDE * 0.4
    shape.canvas.arc((-radius, 0), (radius, 0), radius, radius, kinds="first")
    shape.canvas.line((-radius, 0), (radius, 0))
    shape.canvas.path(_ellipse(shape.canvas, 0, 1.5, 1.5))
    name = "diameter" if "diameter" in shape.labels else "radius"
    shape.label(name, (radius / 2 * (name == "radius"), 0), "below")


def _sector(shape: Shape) -> None:
    radius, angle = TALL * 0.8, math.radians(min(shape.sizes["angle"], 359))
    turns = (angle * step / 48 for step in range(49))
    rim = ((radius * math.cos(turn), -radius * math.sin(turn)) for turn in turns)
    shape.canvas.polygon((0, 0), *rim, kinds="first")
    if angle <= math.pi:
        shape.label("radius", (radius / 2, 0), "below")


def _ring(shape: Shape) -> None:
    canvas, outer = shape.canvas, TALL / 2
    inner = outer * min(max(shape.sizes["inner_radius"] / shape.sizes["outer_radius"], 0.2), 0.9)
    canvas.path(
        _ellipse(canvas, 0, outer, outer) + _ellipse(canvas, 0, inner, inner), kinds="first"
    )
    for side, radius, turn in (("outer", outer, -0.7), ("inner", inner, 0.7)):
        x, y = radius * math.cos(turn), radius * math.sin(turn)
        for name, start in ((f"{side}_radius", (0, 0)), (f"{side}_diameter", (-x, -y))):
            if name in shape.labels:
                canvas.line(start, (x, y))
                shape.point_to(name, (x * 0.8, y * 0.8), outer)
    if "width" in shape.labels:
        canvas.line((-outer, 0), (-inner, 0))
        shape.label("width", (-outer, 0), "left")


def _cuboid(shape: Shape, across: str = "length", back: str = "width", up: str = "height") -> None:
    """In the oblique view of textbooks, which draws depth at half its size."""
    w, depth, h = (size * 0.8 for size in shape.fitted(across, back, up, wide=2))
    d, canvas = depth / 2 / math.sqrt(2), shape.canvas
    canvas.polygon((0, 0), (d, -d), (w + d, -d), (w + d, h - d), (w, h), (0, h), kinds="first")
    canvas.line((0, 0), (w, 0), (w + d, -d))
    canvas.line((w, 0), (w, h))
    canvas.line((0, h), (d, h - d), (w + d, h - d), kinds="dashed thin")
    canvas.line((d, h - d), (d, -d), kinds="dashed thin")
    shape.label(across, (w / 2, h), "below")
    shape.label(back, (w + d / 2 + GAP, h - d / 2 + 2), "right")
    shape.label(up, (0, h / 2), "left")


def _round_solid(shape: Shape, pointed: bool) -> None:
    """A cylinder, or a cone."""
    w, h = shape.fitted("diameter", "height")
    canvas, r, flat = shape.canvas, w / 2, min(w / 7, h / 4)
    radii = at((r, flat))
    top = "L0 0" if pointed else f"V0A{radii} 0 0 1 {at((r, 0))}"
    outline = f"M{at((r, h))}A{radii} 0 0 1 {at((-r, h))}{top}Z"
    canvas.path(outline, (-r, 0 if pointed else -flat), (r, h + flat), kinds="first")
    canvas.arc((-r, h), (r, h), r, flat, kinds="dashed thin")
    _across(shape, h, r)
    if pointed:
        shape.upright((0, h), h, r / 2 + GAP)
    else:
        canvas.arc((r, 0), (-r, 0), r, flat)
        shape.label("height", (-r, h / 2), "left")


# For each frame: the sizes that fix its proportions, and what draws it.
DRAWERS: dict[str, tuple[str, Callable[[Shape], None]]] = {
    "rectangle": ("length width", _rectangle),
    "square": ("side", lambda shape: _rectangle(shape, "side", "side")),
    "parallelogram": ("base height", _parallelogram),
    "triangle": ("base height", _triangle),
    "trapezoid": ("top bottom height", _trapezoid),
    "circle": ("", _circle),
    "semicircle": ("", _semicircle),
    "sector": ("angle", _sector),
    "ring": ("outer_radius inner_radius", _ring),
    "cuboid": ("length width height", _cuboid),
    "cube": ("edge", lambda shape: _cuboid(shape, "edge", "edge", "edge")),
    "cylinder": ("diameter height", lambda shape: _round_solid(shape, pointed=False)),
    "cone": ("diameter height", lambda shape: _round_solid(shape, pointed=True)),
}
