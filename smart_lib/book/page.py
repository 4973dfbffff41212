"""What a chapter puts on its page. Everything shows alike in the book, in Jupyter and on Colab."""

import base64
import inspect
import io
import re
import tempfile
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from html import escape, unescape
from pathlib import Path
from textwrap import dedent
from typing import Any, Literal

from IPython.display import HTML, Markdown, display
from matplotlib import pyplot
from matplotlib.figure import Figure

from smart_lib.book import diagrams
from smart_lib.data import splits
from smart_lib.evaluation import records
from smart_lib.evaluation.scoring import Share
from smart_lib.figures.style import use_style

NOT_RUN = "not run"
SHORT = 24  # characters in a cell
SIGNS = {"key": "", "right": "✓\N{NO-BREAK SPACE}", "wrong": "✗\N{NO-BREAK SPACE}"}
Kind = Literal["key", "right", "wrong"]

use_style()


@dataclass(frozen=True, slots=True)
class Mark:
    """A cell, or a piece of one, that carries its table's message."""

    value: object
    kind: Kind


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
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        plot.savefig(png, format="png", dpi=160)
    pyplot.close(plot)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    size = f"width:{plot.get_figwidth() * 100:.0f}px;max-width:100%"
    _captioned(f'<img src="{source}" alt="{escape(alt)}" style="{size}">', caption)


def drawing(result: Any, *, caption: str) -> None:
    """Show something that draws itself, such as a `Result` with its parse graph."""
    _captioned(result._repr_html_(), caption)


def diagram(rows: diagrams.Diagram, *, caption: str) -> None:
    """Show a method as boxes and arrows."""
    _captioned(diagrams.to_html(rows), caption)


def table(rows: Iterable[Mapping[str, object]], *, caption: str, folded: bool = False) -> None:
    """Show rows of `{column: value}`, with decimals to one place unless they are strings.

    A value may be a `mark`, or a list of values. A `folded` table opens from its caption.
    """
    listed = list(rows)
    columns = list(dict.fromkeys(column for row in listed for column in row))
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in columns)
    body = "".join(f"<tr>{''.join(_cell(row.get(c)) for c in columns)}</tr>" for row in listed)
    grid = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    html = f'<div style="overflow-x:auto" tabindex="0">{grid}</div>'
    if folded:
        display(
            HTML(f'<details class="shown"><summary>{escape(caption)}</summary>{html}</details>')
        )
    else:
        _captioned(html, caption, "Table")


def mark(value: object, kind: Kind | None = "key") -> object:
    """Make a value stand out in its table, or with no `kind` leave it as it is."""
    return Mark(value, kind) if kind else value


def source(definition: Callable[..., object]) -> None:
    """Show a function or class of the library, where the code is the lesson."""
    display(Markdown(f"```python\n{dedent(inspect.getsource(definition))}```"))


def checked(*findings: str) -> None:
    """Fold away what the drift checks found. Had one failed, the page would not have been built."""
    if findings:
        summary = "<summary>Checked against the recorded runs</summary>"
        items = "".join(f"<li>{escape(finding)}</li>" for finding in findings)
        display(HTML(f'<details class="checked">{summary}<ul>{items}</ul></details>'))


def gloss(words: Iterable[str]) -> str:
    """List Chinese words, with model-written English after those that the book often shows.

    >>> gloss(["速度", "千米", "羊驼"])
    '速度 speed · 千米 kilometre · 羊驼'
    """
    return " · ".join(f"{word} {_english().get(word, '')}".strip() for word in words)


def gloss_of(text: str) -> str:
    """Gloss the words of two characters or more that a text has, so that a caption can follow it.

    >>> gloss_of("汽车每小时行60千米")
    '汽车 car · 小时 hour · 千米 kilometre'
    """
    known = sorted((word for word in _english() if len(word) > 1), key=len, reverse=True)
    return gloss(dict.fromkeys(re.findall("|".join(map(re.escape, known)), text)))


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


@cache
def _english() -> dict[str, str]:
    lines = Path(__file__).with_name("glosses.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


def _cell(value: object) -> str:
    """Chinese may break anywhere, so the style sheet keeps short cells whole and long ones wide."""
    html = _html(value)
    short = len(unescape(re.sub("<[^>]*>", "", html))) <= SHORT
    return f'<td class="{"short" if short else "long"}">{html}</td>'


def _html(value: object) -> str:
    match value:
        case None:
            return ""
        case Mark(inner, kind):
            return f'<mark class="{kind}">{SIGNS[kind]}{_html(inner)}</mark>'
        case Share():
            low, high = value.interval
            return f"{value.percent:.1f}% <small>({low:.1f} to {high:.1f})</small>"
        case list():
            return " · ".join(map(_html, value))
        case float():
            return f"{value:,.1f}"
    return f"{value:,}" if type(value) is int else escape(str(value))


def _captioned(html: str, caption: str, kind: str = "Figure") -> None:
    """The site puts a number in front of each caption, counting each `kind` apart."""
    words = f'<figcaption data-kind="{kind}">{escape(caption)}</figcaption>'
    display(HTML(f'<figure class="shown">{html}{words}</figure>'))
