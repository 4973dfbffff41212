"""Lay a bar model out on a canvas, so that no two captions overlap."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from smart_lib.figures.pictures.bars import Bar, BarModel, Brace, Piece
from smart_lib.figures.pictures.canvas import FONT, LINE, Canvas, Point, at, width_of

LENGTH, THICKNESS = 230, 12  # of the longest bar
DEPTH, GAP = 7, 3  # of a brace, and around one

Scale = Callable[[Fraction], float]


def draw_bars(model: BarModel) -> str:
    """The model as SVG."""
    length = LENGTH if len(model.bars) > 1 else LENGTH * 1.3  # one bar has no name beside it
    canvas, tops, bottom = Canvas(), [], 0.0

    def x(value: Fraction) -> float:
        return float(value / model.length) * length

    for bar in model.bars:
        above, below = (_lanes((b for b in bar.braces if b.above == up), x) for up in (True, False))
        top = bottom + sum(map(_height, above))
        _bar(canvas, bar, x, top)
        _braces(canvas, above, x, top, -1)
        bottom = _braces(canvas, below, x, top + THICKNESS, 1) + 2 * GAP
        tops.append(top)
    if model.together:
        _together(canvas, model.together, tops[0], tops[-1] + THICKNESS)
    canvas.caption(*model.notes)
    return canvas.svg("线段图")


def _bar(canvas: Canvas, bar: Bar, x: Scale, top: float) -> None:
    bottom = top + THICKNESS
    canvas.text(bar.name, (-2 * GAP, top + THICKNESS / 2), "end")
    for piece in bar.pieces:
        left, right = x(piece.start), x(piece.end)
        canvas.polygon(
            (left, top), (right, top), (right, bottom), (left, bottom), kinds=piece.shade
        )
        if piece.heading:
            _arrow(canvas, piece, x, top + THICKNESS / 2)
    for cut in bar.cuts:
        canvas.line((x(cut), top), (x(cut), bottom), kinds="thin")


def _arrow(canvas: Canvas, piece: Piece, x: Scale, y: float) -> None:
    tail, head = (x(piece.start), x(piece.end))[:: piece.heading]
    tail, head = tail + GAP * piece.heading, head - GAP * piece.heading
    barb = head - 2 * GAP * piece.heading
    canvas.line((tail, y), (head, y))
    canvas.line((barb, y - GAP), (head, y), (barb, y + GAP))


def _touch(one: Brace, other: Brace, x: Scale) -> bool:
    """Whether two braces, or their words, would run into each other side by side."""
    apart = abs(x(one.start + one.end) - x(other.start + other.end)) / 2
    words = sum(max(map(width_of, brace.lines)) / 2 + GAP for brace in (one, other))
    return apart < words or (one.start < other.end and other.start < one.end)


def _lanes(braces: Iterable[Brace], x: Scale) -> list[list[Brace]]:
    """Each brace goes as near to the bar as it can without touching another."""
    lanes: list[list[Brace]] = []
    for brace in sorted(braces, key=lambda b: (b.above and b.end - b.start, b.start)):
        free = (lane for lane in lanes if not any(_touch(brace, other, x) for other in lane))
        if (lane := next(free, None)) is None:
            lanes.append(lane := [])
        lane.append(brace)
    return lanes


def _height(lane: list[Brace]) -> float:
    return GAP + DEPTH + LINE * max(len(brace.lines) for brace in lane)


def _braces(canvas: Canvas, lanes: list[list[Brace]], x: Scale, edge: float, way: int) -> float:
    """Draw lanes outwards from the bar's edge, and return where they end."""
    y = edge
    for lane in lanes:
        for brace in lane:
            left, right, base = x(brace.start), x(brace.end), y + way * GAP
            _curl(canvas, left, right, lambda along, out, base=base: (along, base + way * out))
            for place, line in enumerate(brace.lines[::way]):
                canvas.text(line, ((left + right) / 2, base + way * (DEPTH + LINE * (place + 0.5))))
        y += way * _height(lane)
    return y


def _together(canvas: Canvas, lines: list[str], top: float, bottom: float) -> None:
    left = max(x for x, _ in canvas.extent) + GAP
    _curl(canvas, top, bottom, lambda along, out: (left + out, along))
    for place, line in enumerate(lines):
        y = (top + bottom) / 2 + LINE * (place - (len(lines) - 1) / 2)
        canvas.text(line, (left + DEPTH + FONT / 4, y), "start")


def _curl(canvas: Canvas, start: float, end: float, place: Callable[..., Point]) -> None:
    """A curly brace. `place` turns a distance along it and one out from it into a point."""
    middle, half, bend = (start + end) / 2, DEPTH / 2, min(DEPTH, (end - start) / 4)
    for tip, way in ((start, bend), (end, -bend)):
        points = [
            (tip, 0),
            (tip, half),
            (tip + way, half),
            (middle - way, half),
            (middle, half),
            (middle, DEPTH),
        ]
        a, b, c, d, e, f = placed = [place(*point) for point in points]
        canvas.path(f"M{at(a)}Q{at(b)} {at(c)}L{at(d)}Q{at(e)} {at(f)}", *placed, kinds="thin")
