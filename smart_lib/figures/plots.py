"""The plots that chapters share. Each returns a figure for `book.page.figure` to show."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from wordcloud import WordCloud

from smart_lib.evaluation.scoring import Share
from smart_lib.figures.style import GREY, TYPE_COLOURS, WIDTH, font_path

SHAPES = "osD^v"  # so that series differ by more than colour


def lines(
    series: Mapping[str, Mapping[float, float]],
    *,
    x: str,
    y: str,
    mark: tuple[float, str] | None = None,
) -> Figure:
    """One line for each `{x: y}` in `series`; `mark` labels one position on the x axis."""
    figure = Figure()
    axes = figure.subplots()
    for shape, (name, points) in zip(cycle(SHAPES), series.items()):
        marker = shape if len(points) <= 25 else ""
        axes.plot(list(points), list(points.values()), marker=marker, markersize=5, label=name)
    if mark:
        axes.axvline(mark[0], color=GREY, linestyle="--", label=mark[1])
    if all(value == int(value) for points in series.values() for value in points):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if len(series) > 1 or mark:
        figure.legend(loc="outside upper center", ncols=2)
    axes.set(xlabel=x, ylabel=fill(y, 32))  # a longer line would run off the figure
    return figure


def bars(values: Mapping[str, float | Share], *, x: str, y: str, decimals: int = 1) -> Figure:
    """Horizontal bars with their values. Where some have intervals, the rest are quoted: grey."""
    figure = Figure(figsize=(WIDTH, 0.9 + 0.34 * len(values)))
    axes = figure.subplots()
    any_interval = any(isinstance(value, Share) for value in values.values())
    for row, value in enumerate(values.values()):
        middle, low, high = _estimate(value)
        quoted = any_interval and not isinstance(value, Share)
        axes.barh(row, middle, height=0.65, color=GREY if quoted else "C0")
        axes.hlines(row, low, high, color="black")
        label = f"{middle:,.{decimals}f}"
        axes.annotate(label, (high, row), (4, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(values)), list(values))
    axes.set(xlabel=x, ylabel=y)
    axes.invert_yaxis()
    axes.margins(x=0.14)
    axes.grid(visible=False, axis="y")
    return figure


def dots(series: Mapping[str, Mapping[str, float | Share]], *, x: str, y: str) -> Figure:
    """Several models on the same rows. Ours have intervals; quoted figures are hollow and grey."""
    rows = list(next(iter(series.values())))
    figure = Figure(figsize=(WIDTH, 1.2 + 0.5 * len(rows)))
    axes = figure.subplots()
    offsets = np.linspace(-0.45, 0.45, len(series) + 2)[1:-1]
    for offset, marker, (name, values) in zip(offsets, cycle(SHAPES), series.items()):
        middle, low, high = np.array([_estimate(values[row]) for row in rows]).T
        places, ours = np.arange(len(rows)) + offset, isinstance(values[rows[0]], Share)
        look: dict[str, Any] = {} if ours else {"color": GREY, "fillstyle": "none"}
        (line,) = axes.plot(middle, places, marker, label=name, **look)
        axes.hlines(places, low, high, color=line.get_color())
    for row in range(0, len(rows), 2):
        axes.axhspan(row - 0.5, row + 0.5, color=GREY, alpha=0.13, linewidth=0)
    axes.set_yticks(range(len(rows)), rows)
    axes.set(xlabel=x, ylabel=y, ylim=(len(rows) - 0.5, -0.5))
    axes.grid(visible=False, axis="y")
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def histograms(samples: Mapping[str, Sequence[int]], *, x: str, y: str, width: int = 2) -> Figure:
    """Stacked histograms of whole numbers on one x axis, each with its mean."""
    figure = Figure(figsize=(WIDTH, 0.6 + 1.3 * len(samples)))
    column = figure.subplots(len(samples), sharex=True, squeeze=False)[:, 0]
    bins = np.arange(0, max(map(max, samples.values())) + 2 * width, width) - 0.5
    for axes, (name, values) in zip(column, samples.items(), strict=True):
        axes.hist(values, bins=bins, color=TYPE_COLOURS.get(name, GREY))
        axes.axvline(np.mean(values), color="black", linestyle="--", linewidth=1)
        axes.set_title(f"{name}: {len(values):,} problems, mean {np.mean(values):.1f}", loc="left")
    figure.supylabel(y, fontsize="medium")
    column[-1].set_xlabel(x)
    return figure


def word_cloud(counts: Mapping[str, int], *, colour: str) -> Figure:
    """Words sized by their counts, laid out the same way every time."""
    cloud = WordCloud(
        font_path=str(font_path()),
        width=1000,
        height=420,
        max_words=80,
        background_color="white",
        prefer_horizontal=1,
        color_func=lambda *_, **__: colour,
        random_state=0,
    )
    figure = Figure(figsize=(WIDTH, 2.4))
    axes = figure.subplots()
    axes.imshow(cloud.generate_from_frequencies(counts).to_array())
    axes.set_axis_off()
    return figure


def _estimate(value: float | Share) -> tuple[float, float, float]:
    """A value, then its lower and upper bounds."""
    return (value.percent, *value.interval) if isinstance(value, Share) else (value, value, value)
