"""What `page` shows, how a chapter is laid out, and the pages that are made from the records."""

import re
import runpy
import shutil
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_output

from smart_lib.book import layout, page
from smart_lib.book.trees import Sentence
from smart_lib.evaluation import records
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots

ROOT = Path(__file__).parents[2]


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(page, "display", lambda output: outputs.append(output.data))
    return outputs


def test_a_plot_needs_labelled_axes():
    plot = Figure()
    plot.subplots().set_xlabel("Round")
    with pytest.raises(ValueError, match="Label both axes"):
        page.figure(plot, caption="Accuracy", alt="A line")


def test_a_missing_glyph_is_an_error_and_chinese_is_not(shown):
    page.figure(plots.bars({"速度": Share(1, 2)}, x="x", y="y"), caption="Chinese", alt="A bar")
    assert "<img" in shown[0]
    with pytest.raises(UserWarning, match=r"Glyph \d+ .* missing"):
        page.figure(plots.bars({"ก": 1.0}, x="x", y="y"), caption="Thai", alt="A bar")


def test_tables_keep_text_as_text(shown):
    row = {"<u>": "<b>", "n": 1334, "share": 79.54, "spans": ["a", page.mark("<s>", "wrong")]}
    page.table([row], caption="<i>")
    assert all(part in shown[0] for part in ("1,334", "79.5<", 'a · <mark class="wrong">✗'))
    assert all(f"&lt;{tag}&gt;" in shown[0] for tag in "ubsi")


def test_neighbouring_folds_merge_and_the_lesson_stays_open():
    outputs = [new_output("stream", text=text) for text in "12"]
    cells = layout.fold(
        [
            new_code_cell("n = 3", metadata={"tags": ["parameters"]}),
            new_code_cell("import math", outputs=outputs[:1]),
            new_code_cell("page.table(rows)", outputs=outputs[1:]),
            new_code_cell("solve(n)"),
        ]
    )
    assert [(cell.source, cell.metadata.tags, cell.outputs) for cell in cells] == [
        ("n = 3\n\nimport math\n\npage.table(rows)", ["hide-input"], outputs),
        ("solve(n)", [], []),
    ]


def test_a_drawn_tree_has_a_line_for_each_word_and_nests_its_arcs():
    words = "客车 bus NOUN 2 nsubj | 行 go VERB 0 root | 120 120 NUM 4 nummod | 千米 km NOUN 2 obj"
    svg = Sentence.read("The bus goes 120 km.", words).marking(agent="客车")._repr_html_()
    lines = [re.sub("<[^>]*>", " ", line).split() for line in re.findall("<g .*?</g>", svg)]
    assert (lines[0], lines[3]) == (["客车", "bus", "nsubj", "agent"], ["千米", "km", "obj"])
    nsubj, nummod, obj = map(int, re.findall(r"h-(\d+)V", svg))
    assert obj > nummod == nsubj


@pytest.fixture
def generated(shown, monkeypatch, tmp_path):
    """Run a page of book/ on a copy of the records, and return its words."""
    monkeypatch.setenv("SMART_RESULTS", str(shutil.copytree(ROOT / "results", tmp_path / "copy")))

    def run(name):
        runpy.run_path(f"{ROOT}/book/{name}.py")
        return re.sub(r"(\s|\*|<[^>]*>)+", " ", " ".join(shown))

    return run


@pytest.mark.parametrize(
    ("last", "verdict"), [(196, "not found here"), (209, "not settled"), (240, "holds")]
)
def test_a_flat_curve_is_not_a_gain(generated, last, verdict):
    values = records.load("figure-4").values | {"NER + RE + Seq2Seq": [(194, 267), (last, 267)]}
    records.save("figure-4", values=values)
    assert f"{verdict} Further rounds of learning" in generated("claims")


def test_the_headline_follows_the_records(generated):
    records.save("paper-iid", records.load("rules-iid").scores)
    words = generated("claims") + generated("index")
    assert "holds in part SMART answers four problems in five" in words
    assert "headline accuracy is not reached" in words and "The headline is not reached" in words
