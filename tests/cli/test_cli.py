import io
import json
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.main import get_command

from smart_lib.cli import app, main
from smart_lib.data import splits
from smart_lib.evaluation import records

PENS = "每盒彩笔15元，买4盒要多少元？"  # 15 yuan a box of pens; how much for 4 boxes?
RULES = ("--model", "rules")


@pytest.fixture
def smart(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SMART_RESULTS", "results")
    monkeypatch.setenv("SMART_DATA", "nowhere")
    monkeypatch.delenv("SMART_DEBUG", raising=False)

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(arguments))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code or 0, out=out, err=err)

    return run


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def rows(name):
    return [json.loads(line) for line in Path(name).read_text(encoding="utf-8").splitlines()]


def test_one_problem_shows_its_answer_steps_and_graph(smart):
    run = smart("solve", PENS, *RULES)
    assert (run.status, run.err) == (0, "")
    assert run.out.index("15×4=60（元）") < run.out.index("Answer: 60 元")
    assert all(part in run.out for part in ("Steps", "└─ event e1", "Goal: "))
    assert json.loads(smart("solve", PENS, "--json", *RULES).out)["answer"] == "60"


@pytest.mark.parametrize(
    ("text", "status"),
    [("", 1), ("How many?", 1), (PENS * 99, 2)],
    ids=["empty", "English", "long"],
)
def test_text_without_an_answer_gets_one_line_and_a_page(smart, text, status):
    run = smart("solve", text, "--html", "page.html", *RULES)
    assert (run.status, len((run.out + run.err).splitlines())) == (status, 1)
    assert Path("page.html").stat().st_size


def test_text_is_never_a_control_sequence(smart):
    assert "\x1b" not in smart("solve", PENS.replace("彩笔", "彩\x1b笔"), *RULES).out


def test_text_is_never_markup(smart):
    write("gold.csv", "id,type,answer\n1,[b]:cat:,1")
    assert "[b]:cat:" in smart("score", "gold.csv", "gold.csv").out
    smart("solve", f"<b>{PENS}", "--html", "page.html", *RULES)
    assert "&lt;b&gt;" in Path("page.html").read_text(encoding="utf-8")


def test_a_file_is_solved_in_order_and_scored(smart):
    write("in.csv", f"id,题目,答案\na,{PENS},60\nb,hello,1\nc,{PENS * 99},2\nd,{PENS},60.0")
    run = smart("solve", "--input", "in.csv", "--output", "out.jsonl", "--html", "o.html", *RULES)
    assert (run.status, run.out) == (0, "")
    statuses = {row["id"]: row["status"] for row in rows("out.jsonl")}
    assert statuses == {"a": "solved", "b": "unsolved", "c": "error", "d": "solved"}
    assert rows("out.jsonl")[2]["reason"].startswith("At line 4")
    assert "50.0% (2/4)" in smart("score", "out.jsonl", "in.csv").out


def test_stdin_to_stdout(smart, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PENS.encode("gb18030"))))
    assert json.loads(smart("solve", "--input", "-", *RULES).out)["answer"] == "60"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve", "--input FILE"),
        ("solve --input absent.txt", "absent.txt: No such file"),
        ("solve --input in.csv --output ./in.csv", "is the input"),
        ("solve --input in.csv --html in.csv", "is the input"),
        ("solve --input in.csv --output out.doc", ".xlsx"),
        ("solve --input in.csv --resume", "--output"),
        ("solve --input in.csv --output old.csv --model best", "no model 'best'"),
        ("solve --input in.csv --output old.csv --text-column body", "body"),
        ("evaluate --split iid --model rules", "SMART_DATA"),
        ("evaluate --split test", "iid, ood"),
        ("evaluate --split sample --data in.csv", "not both"),
        ("train --split sample --model rules --out run", "Cannot train"),
        ("train --split iid --model plus-ood --out run", "--split ood"),
        ("benchmark --only memory", "speed"),
    ],
)
def test_misuse_gets_one_line_and_destroys_nothing(smart, arguments, message):
    write("in.csv", f"text\n{PENS}")
    write("old.csv", "earlier work")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = smart(*arguments.split())
    assert (run.status, run.out, len(run.err.splitlines())) == (2, "", 1)
    assert message in run.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_evaluate_records_its_run(smart):
    write("own.csv", f"text,answer\n{PENS},60\n{PENS},61\n{PENS},unknown")
    run = smart("evaluate", "--data", "own.csv", "--record", "mine", *RULES)
    assert "50.0% (1/2)" in run.out
    assert "line 4 (no readable answer)" in run.err
    assert [p.right for p in records.load("mine").scores.predictions] == [True, False]


def test_each_model_trains_on_its_own_sets(smart, monkeypatch):
    calls = []
    monkeypatch.setattr(splits, "load", lambda name: [name])
    monkeypatch.setattr(splits, "composed_from", lambda sets: [f"composed from {len(sets)}"])
    monkeypatch.setattr("smart_lib.training.train", lambda *a, **_: calls.append(a))
    smart("train", "--out", "run")
    smart("train", "--out", "run", "--split", "iid")
    smart("train", "--out", "run", "--model", "plus-ood")
    smart("train", "--out", "run", "--model", "paper")
    assert calls == [
        ("general", ["textbook-train"]),
        ("general", ["iid-train", "practice-train", "own", "composed from 3"]),
        ("plus-ood", ["ood-train", "composed from 1"]),
        ("paper", ["iid-train"]),
    ]


def test_book_passes_its_parameters_on(smart, monkeypatch):
    calls = []
    monkeypatch.setattr("smart_lib.book.build.build", lambda *a, **_: calls.append(a))
    smart("book", "--only", "03", "-p", "limit", "5", "-p", "seed", "-1")
    assert calls == [("quick", ["03"], {"limit": "5", "seed": "-1"}, None)]


def test_curate_writes_what_it_keeps(smart):
    run = smart("curate", str(splits.PACKAGED / "sample.jsonl"), "--output", "kept.jsonl")
    assert run.out.startswith(f"Kept {len(rows('kept.jsonl'))} of 160")
    assert {row["id"] for row in rows("kept.jsonl")} <= {p.id for p in splits.load("sample")}


def test_the_benchmark_records_ratios(smart, tmp_path):
    from tests.tiny_bert import tiny_bert

    encoder = str(tiny_bert(tmp_path / "bert", PENS))
    sizes = ("--split", "sample", "--limit", "3", "--rows", "1", "--encoder", encoder)
    smart("benchmark", "--only", "speed", "--only", "scaling", *sizes, *RULES, "--record", "b")
    (bert, rules), (short, long) = records.load("b").values.values()
    assert rules["ratio"] == round(rules["seconds"] / bert["seconds"], 2)
    assert (short["rows"], long["rows"]) == (1, 10)
    assert long["memory ratio"] == round(long["peak MB"] / short["peak MB"], 2)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"sympy", "numpy", "torch", "openpyxl"}),
        (["solve", PENS, *RULES], {"torch", "jieba", "pandas", "sklearn", "matplotlib"}),
    ],
)
def test_a_quick_command_imports_nothing_slow(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "smart_lib", *arguments]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted


def test_the_manual_has_every_option():
    manual = (Path(__file__).parents[2] / "book/reference.md").read_text(encoding="utf-8")
    commands = get_command(app).commands.values()
    options = {name for command in commands for option in command.params for name in option.opts}
    assert [name for name in options if name.startswith("-") and name not in manual] == []


def test_a_killed_job_resumes_with_each_row_once(smart):
    write("in.txt", "\n".join(PENS.replace("15", str(price)) for price in range(2, 602)))
    arguments = ["solve", "--input", "in.txt", "--output", "out.jsonl", *RULES]
    journal = Path("out.jsonl.partial")
    with subprocess.Popen([sys.executable, "-m", "smart_lib", *arguments]) as job:
        while job.poll() is None and not (journal.exists() and journal.stat().st_size > 10_000):
            time.sleep(0.005)
        job.kill()
    assert not Path("out.jsonl").exists()
    assert "Resuming after" in smart(*arguments, "--resume").err
    assert [row["id"] for row in rows("out.jsonl")] == list(range(1, 601))
    assert all(str(row["id"] + 1) in row["text"] for row in rows("out.jsonl"))
