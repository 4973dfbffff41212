"""What a chapter puts on its page. Everything shows alike in the book, in Jupyter and on Colab."""

import base64
import inspect
import io
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, Markdown, display
from matplotlib import pyplot
from matplotlib.figure import Figure

from smart_lib.data import splits
from smart_lib.evaluation import records
from smart_lib.figures.style import use_style

PREDICTIONS = Path("_build/predictions")  # chapters leave them here for the explorer
NOT_RUN = "not run"

use_style()


def say(markdown: str) -> None:
    """Write prose that holds computed numbers. The book hides a cell that only calls this."""
    display(Markdown(inspect.cleandoc(markdown)))


def figure(plot: Figure, *, caption: str, alt: str) -> None:
    """Show a plot. `alt` says what it shows to a reader who cannot see it."""
    for axes in plot.axes:
        has_x = any(other.get_xlabel() for other in axes.get_shared_x_axes().get_siblings(axes))
        has_y = any(other.get_ylabel() for other in axes.get_shared_y_axes().get_siblings(axes))
        if axes.axison and not (has_x and (has_y or plot.get_supylabel())):
            raise ValueError(f"Label both axes of the figure {caption!r}.")
    png = io.BytesIO()
    plot.savefig(png, format="png", dpi=160)
    pyplot.close(plot)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    size = f"width:{plot.get_figwidth() * 100:.0f}px;max-width:100%"
    _captioned(f'<img src="{source}" alt="{escape(alt)}" style="{size}">', caption)


def drawing(result: Any, *, caption: str) -> None:
    """Show something that draws itself, such as a `Result` with its parse graph."""
    _captioned(result._repr_html_(), caption)


def table(rows: Iterable[Mapping[str, object]] | pd.DataFrame, *, caption: str) -> None:
    """Show rows of `{column: value}`, with decimals to one place unless they are strings."""
    frame = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows), dtype=object)
    with pd.option_context("display.max_colwidth", None):
        cells = frame.map(_cell).to_html(index=any(frame.index.names), border=0, justify="left")
    # Chinese may break anywhere, so the style sheet keeps short cells whole and long ones wide.
    cells = re.sub(r"<td>(?=[^<]{0,24}<)", '<td class="short">', cells)
    cells = cells.replace("<td>", '<td class="long">')
    _captioned(f'<div style="overflow-x:auto" tabindex="0">{cells}</div>', caption)


def source(definition: Callable[..., object]) -> None:
    """Show a function or class of the library, where the code is the lesson."""
    display(Markdown(f"```python\n{inspect.getsource(definition)}```"))


def gloss(words: Iterable[str]) -> str:
    """List Chinese words, with model-written English after those that the book often shows.

    >>> gloss(["速度", "千米", "羊驼"])
    '速度 speed · 千米 kilometre · 羊驼'
    """
    lines = Path(__file__).with_name("glosses.tsv").read_text(encoding="utf-8").splitlines()
    english = dict(line.split("\t") for line in lines)
    return " · ".join(f"{word} {english.get(word, '')}".strip() for word in words)


def real_data() -> bool:
    """Whether ASP6.6k can be had. If not, the page says that it runs on the sample."""
    if splits.available():
        return True
    say(
        """> **This page ran on the packaged sample**, because ASP6.6k could not be had. The sample
        > is small and model-written, so what is computed here cannot be compared with the paper.
        > Allow the download, or set `SMART_DATA` to a folder that holds the data."""
    )
    return False


def recorded(name: str) -> records.Record | None:
    """The run of that name in results/, or None if it has not been made."""
    return records.load(name) if name in records.names() else None


def workspace(checkpoints: str | None, name: str) -> Path:
    """Where to train: under `checkpoints`, to resume later, or else in a new temporary folder."""
    if checkpoints is None:
        return Path(tempfile.mkdtemp(prefix=f"smart-{name}-"))
    return Path(checkpoints).expanduser() / name


def _cell(value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        return f"{value:,.1f}"
    return f"{value:,}" if type(value) is int else str(value)


def _captioned(html: str, caption: str) -> None:
    display(HTML(f"<figure>{html}<figcaption>{escape(caption)}</figcaption></figure>"))
