"""A labelled sketch of the one shape that a problem is about.

The sketch is in proportion, unless that would be too thin to label. It carries what the text
gives and what it asks, and nothing that the pupil has to find on the way.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from smart_lib.figures.pictures.canvas import ASKED, LINE, Canvas, Point, at
from smart_lib.situation.graph import Graph, Node, Style, Term, spell
from smart_lib.situation.laws import variables_of
from smart_lib.tutor.proportions import values_of

WIDE, TALL = 150, 90  # the most room that a shape takes
THINNEST = 0.3  # of its longest side
GAP = 5
# Words that make a shape more than its plain outline: by a wall, cut, joined, hollow or resized.
_ALTERED = re.compile("靠|切|剪|截[去成]|拼|挖去|空心|钝角|增加|减少|扩大|缩小")
_RIGHT_ANGLED = "直角"
_RELATING = re.compile("_(times|more|less|ratio)$")
# The frames, an extent, and the attributes that it follows from.
_IMPLIED: dict[tuple[str, ...], Callable[..., float]] = {
    (".*", "diameter", "radius"): lambda radius: 2 * radius,
    ("circle|cylinder|cone", "diameter", "perimeter"): lambda girth: girth / math.pi,
    ("cylinder|cone", "diameter", "base_area"): lambda area: 2 * math.sqrt(area / math.pi),
    ("square|cuboid", "length", "side"): float,
    ("square|cuboid", "width", "side"): float,
    ("triangle", "height", "base", "arm"): lambda b, arm: math.sqrt(max(arm**2 - b**2 / 4, 0)),
}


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
    framed = [node for node in graph.nodes if node.frame and node.labels]
    if not framed or _ALTERED.search(graph.text):
        return ""
    node, *others = sorted(framed, key=lambda node: node.frame == "path")
    if node.frame not in DRAWERS or [other.frame for other in others] not in ([], ["path"]):
        return ""
    sizes, (needs, draw) = _sizes(graph, node, *others), DRAWERS[node.frame]
    if not all(sizes.get(name, 0) > 0 for name in needs.split()) or "depth" in sizes:
        return ""
    labels = _labels(graph, node)
    for path in others:
        labels = {name: "里面的" + words for name, words in labels.items()}  # the inner
        labels |= {f"path_{name}": words for name, words in _labels(graph, path).items()}
    shape = Shape(Canvas(), sizes, labels, graph.text)
    (_path if others else draw)(shape)
    # A law that words of the text call for says which faces count: 无盖 (no lid) makes it five.
    areas = (law for law in graph.laws if law.lhs == Term("area", (node.id,)))
    faces = (law.statement for law in areas if law.span)
    shape.canvas.caption(*dict.fromkeys([*shape.labels.values(), *faces]))
    return shape.canvas.svg("示意图")


def _sizes(graph: Graph, node: Node, path: Node | None = None) -> dict[str, float]:
    """The shape's attributes, with the extents that they imply and that solving did not need."""
    values = values_of(graph)
    sizes = {name: float(value) for (owner, name), value in values.items() if owner == node.id}
    sizes["path"] = float(values.get((path.id, "width"), 0)) if path else 0
    for (frame, name, *sources), rule in _IMPLIED.items():
        if re.fullmatch(frame, node.frame or "") and sizes.keys() >= {*sources}:
            sizes.setdefault(name, rule(*(sizes[source] for source in sources)))
    return sizes


def _labels(graph: Graph, node: Node) -> dict[str, str]:
    """The words for each attribute that is given or asked, in the unit that the text uses."""
    names = {label.attribute: label.name for label in node.labels}
    labels = {}
    for fact in node.given:
        style: Style = "fraction" if str(fact.value) in graph.words(fact.span) else "number"
        words = names.get(fact.attribute, "") + spell(fact.value, style) + fact.unit
        if _RELATING.search(fact.attribute):  # 长是宽的4倍 says more than 倍数4
            laws = (law for law in graph.laws if (node.id, fact.attribute) in variables_of(law))
            span = next((law.span for law in laws if law.span), None)
            words = graph.words(span) or names.get(fact.attribute, "") + graph.words(fact.span)
        labels[fact.attribute] = words
    for goal in graph.goals:
        if goal.term.nodes == (node.id,) and not (goal.minus or goal.over):
            labels[goal.term.attribute] = names.get(goal.term.attribute, "") + ASKED + goal.unit
    return {re.sub("^(stated|asked)_", "", name): words for name, words in labels.items()}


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
    isosceles = re.search("等腰|等边|红领巾", shape.text)
    right = _RIGHT_ANGLED in shape.text and (w == h or not isosceles)
    apex = 0 if right else w / 2 if isosceles else w / 3
    shape.canvas.polygon((apex, 0), (w, h), (0, h), kinds="first")
    shape.label("height" if right else "arm", (apex / 2 - GAP * (not right), h / 2), "left")
    if right or "height" in shape.labels:
        shape.upright((apex, h), h, (w + apex) / 2 + GAP)
    shape.label("base", (w / 2, h), "below")


def _three_sides(shape: Shape) -> None:
    """True to its sides, on the longest."""
    left, right, base = sorted(("first", "second", "third"), key=shape.sizes.__getitem__)
    w = WIDE * 0.75
    a, b = (w * shape.sizes[side] / shape.sizes[base] for side in (left, right))
    x = (w**2 + a**2 - b**2) / (2 * w)
    h = math.sqrt(max(a**2 - x**2, 0))
    shape.canvas.polygon((x, 0), (w, h), (0, h), kinds="first")
    shape.label(left, (x / 2 - GAP, h / 2 - GAP), "left")
    shape.label(right, ((w + x) / 2 + GAP, h / 2 - GAP), "right")
    shape.label(base, (w / 2, h), "below")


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


def _path(shape: Shape) -> None:
    """A path of even width all round a circle, a square or a rectangle."""
    canvas, sizes = shape.canvas, shape.sizes
    across, up = ("diameter",) * 2 if "diameter" in sizes else ("length", "width")
    w, h = (size * 0.4 for size in shape.fitted(across, up))
    width = min(max(2 * w * sizes["path"] / sizes[across], GAP), 4 * GAP)
    for x, y, shade in ((w + width, h + width, "second"), (w, h, "first")):
        outline = _ellipse if across == "diameter" else _box
        hole = outline(canvas, 0, w, h) * (shade == "second")
        canvas.path(outline(canvas, 0, x, y) + hole, kinds=shade)
    canvas.line((-w - width, 0), (-w, 0))
    shape.label("path_width", (-w - width, 0), "left")


def _box(canvas: Canvas, y: float, w: float, h: float) -> str:
    canvas.corners += [(-w, y - h), (w, y + h)]
    return f"M{at((-w, y - h))}H{w:.1f}V{y + h:.1f}H{-w:.1f}Z"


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
    "three sides": ("first second third", _three_sides),
    "trapezoid": ("top bottom height", _trapezoid),
    "circle": ("diameter", _circle),
    "semicircle": ("", _semicircle),
    "sector": ("angle", _sector),
    "ring": ("outer_radius inner_radius", _ring),
    "cuboid": ("length width height", _cuboid),
    "cube": ("edge", lambda shape: _cuboid(shape, "edge", "edge", "edge")),
    "cylinder": ("diameter height", lambda shape: _round_solid(shape, pointed=False)),
    "cone": ("diameter height", lambda shape: _round_solid(shape, pointed=True)),
}
