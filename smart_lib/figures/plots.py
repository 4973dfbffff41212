"""The plots that chapters share. Each returns a figure for `book.page.figure` to show."""

from collections.abc import Mapping, Sequence
from textwrap import fill

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from wordcloud import WordCloud

from smart_lib.figures.style import GREY, TYPE_COLOURS, font_path

Interval = tuple[float, float, float]  # the estimate, then its lower and upper bounds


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
    for name, points in series.items():
        marker = "o" if len(points) <= 25 else ""
        axes.plot(list(points), list(points.values()), marker=marker, markersize=4, label=name)
    if mark:
        axes.axvline(mark[0], color=GREY, linestyle="--", label=mark[1])
    if all(value == int(value) for points in series.values() for value in points):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if len(series) > 1 or mark:
        figure.legend(loc="outside upper center", ncols=min(3, len(series) + bool(mark)))
    axes.set(xlabel=x, ylabel=fill(y, 32))  # a longer line would run off the figure
    return figure


def bars(values: Mapping[str, float | Interval], *, x: str, y: str, decimals: int = 1) -> Figure:
    """Horizontal bars with their values. Where some have intervals, the rest are quoted: grey."""
    figure = Figure(figsize=(6.4, 0.9 + 0.34 * len(values)))
    axes = figure.subplots()
    any_interval = any(isinstance(value, tuple) for value in values.values())
    for row, value in enumerate(values.values()):
        middle, low, high = value if isinstance(value, tuple) else (value, value, value)
        quoted = any_interval and not isinstance(value, tuple)
        axes.barh(row, middle, height=0.65, color=GREY if quoted else "C0")
        axes.hlines(row, low, high, color="black")
        label = f"{middle:,.{decimals}f}"
        axes.annotate(label, (high, row), (4, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(values)), list(values))
    axes.set(xlabel=x, ylabel=y)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.grid(visible=False, axis="y")
    return figure


def histograms(samples: Mapping[str, Sequence[int]], *, x: str, y: str, width: int = 2) -> Figure:
    """Stacked histograms of whole numbers on one x axis, each with its mean."""
    figure = Figure(figsize=(6.4, 0.6 + 1.3 * len(samples)))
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
    figure = Figure(figsize=(6.4, 2.7))
    axes = figure.subplots()
    axes.imshow(cloud.generate_from_frequencies(counts).to_array())
    axes.set_axis_off()
    return figure
