"""A sheet of SVG that grows to hold what is drawn on it. Its colours come from drawing.css."""

from dataclasses import dataclass, field
from html import escape
from unicodedata import east_asian_width

from smart_lib.figures.markup import classes

Point = tuple[float, float]
FONT = 12  # the height of a character, in the canvas's units
LINE = 15
ASKED = "？"  # words that hold this are the question's, and are coloured so


def width_of(text: str) -> float:
    """About how wide a line of text will be."""
    return FONT * sum(1 if east_asian_width(character) in "WFA" else 0.6 for character in text)


@dataclass
class Canvas:
    """y grows downwards."""

    elements: list[str] = field(default_factory=list)
    corners: list[Point] = field(default_factory=list)  # of the outlines
    word_corners: list[Point] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    def line(self, *points: Point, kinds: str = "") -> None:
        """Straight strokes through the points."""
        self.path("M" + "L".join(map(at, points)), *points, kinds=kinds)

    def polygon(self, *points: Point, kinds: str = "") -> None:
        """The same, closed."""
        self.path("M" + "L".join(map(at, points)) + "Z", *points, kinds=kinds)

    def arc(self, start: Point, end: Point, rx: float, ry: float, kinds: str = "") -> None:
        """Half an ellipse, clockwise between two points at one height."""
        apex = start[0], start[1] + (ry if start[0] > end[0] else -ry)
        self.path(f"M{at(start)}A{at((rx, ry))} 0 0 1 {at(end)}", start, end, apex, kinds=kinds)

    def path(self, data: str, *corners: Point, kinds: str = "") -> None:
        """Any outline, which lies within `corners`."""
        self.elements.append(f'<path {classes(kinds)} d="{data}"/>')
        self.corners += corners

    def text(self, words: str, point: Point, anchor: str = "middle") -> None:
        """One line, whose `anchor` (start, middle or end) is at `point` at half its height."""
        if not words:
            return
        (x, y), width = point, width_of(words)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self.word_corners += [(left, y - LINE / 2), (left + width, y + LINE / 2)]
        self.words.append(words)
        self.elements.append(
            f'<text {classes("asked" * (ASKED in words))} x="{x:.1f}" y="{y + FONT * 0.36:.1f}" '
            f'text-anchor="{anchor}">{escape(words)}</text>'
        )

    def caption(self, *lines: str) -> None:
        """Lines under all that has been drawn, centred on its outlines."""
        xs, bottom = [x for x, _ in self.corners], max(y for _, y in self.extent)
        for place, line in enumerate(lines):
            self.text(line, ((min(xs) + max(xs)) / 2, bottom + LINE * (place + 0.7)))

    @property
    def extent(self) -> list[Point]:
        """The corners of everything."""
        return self.corners + self.word_corners

    def svg(self, title: str) -> str:
        """The drawing, never enlarged much. A screen reader gets its title and all its words."""
        xs, ys = zip(*self.extent, strict=True)
        left, top = min(xs) - 4, min(ys) - 4
        width, height = max(xs) + 4 - left, max(ys) + 4 - top
        return (
            f'<svg role="img" aria-label="{escape(title)}：{escape("；".join(self.words))}" '
            f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" font-size="{FONT}" '
            f'style="max-width:{width / FONT * 0.92:.1f}em">{"".join(self.elements)}</svg>'
        )


def at(point: Point) -> str:
    """A point as a path spells it."""
    return f"{point[0]:.1f} {point[1]:.1f}"
