"""Release 76b4854's commands keep working, and the files that it wrote open whole.

That release wrote everything in released/, as released/make.py shows.
"""

import json
import shutil
from pathlib import Path

import pytest
import torch
from typer.main import get_command

import smart_lib
from smart_lib.cli import app, main
from smart_lib.cli.studying import TESTED
from smart_lib.evaluation import records
from smart_lib.neural import weights
from smart_lib.parsing.scope import FORMAT_1_LISTS

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(autouse=True)
def among_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))
    monkeypatch.setenv("SMART_RESULTS", ".")


def smart(command):
    with pytest.raises(SystemExit) as stopped:
        main(command.split())
    assert stopped.value.code == 0


def rows(name):
    return [json.loads(line) for line in Path(name).read_text(encoding="utf-8").splitlines()]


def as_released(now, then):
    """`now`, less the fields that have been added since `then`, and with its `format`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {k: v if k == "format" else as_released(now[k], v) for k, v in then.items()}
    if isinstance(then, list) and isinstance(now, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_no_command_or_option_has_gone():
    commands = get_command(app).commands
    for name, options in rows("options.json")[0].items():
        assert set(options) <= {flag for param in commands[name].params for flag in param.opts}
    assert {"iid", "ood", "dev", "dev-long", "practice", "sample"} <= set(TESTED)
    assert {"Result", "Solver", "load", "solve"} <= set(smart_lib.__all__)


def test_results_open_whole_and_draw_themselves():
    stored = rows("rules.jsonl")
    results = [smart_lib.Result.from_json(row) for row in stored]
    assert as_released([result.to_json() for result in results], stored) == stored
    assert results[0].alternatives[0].graph.nodes
    assert results[0].display in results[0]._repr_html_()


def test_rules_writes_every_field_as_it_did():
    smart("solve --input asked.txt --model rules --top 2 --output now.jsonl")
    assert as_released(rows("now.jsonl"), rows("rules.jsonl")) == rows("rules.jsonl")


def test_results_can_be_scored(capsys):
    smart("score model.jsonl rules.jsonl --json")
    printed = json.loads(capsys.readouterr().out)
    assert (printed["right"], printed["n"]) == (1, 2)  # the tiny model is unsure of one


def test_an_interrupted_file_is_finished(capsys):
    smart("solve --input asked.txt --model rules --output stopped.jsonl --resume")
    assert "Resuming after 3 rows" in capsys.readouterr().err
    assert [row["answer"] for row in rows("stopped.jsonl")] == ["35", "126", None]


def test_a_record_opens_whole_and_still_holds():
    stored, record = json.loads(Path("record.json").read_bytes()), records.load("record")
    assert [[p.id, str(p.answer)] for p in record.scores.predictions] == [
        [row[0], row[3]] for row in stored["predictions"]
    ]
    assert record.about["commit"] == "76b4854"
    smart("evaluate --data problems.csv --model rules --record now")
    assert "within" in records.check_unchanged(records.load("now").scores, "record", tolerance=0)


def test_weights_give_the_answers_that_they_gave():
    stored = rows("model.jsonl")
    solver = smart_lib.load("model", encoder="bert")
    for result, row in zip(solver.solve_many(row["text"] for row in stored), stored, strict=True):
        assert as_released(result.to_json()["graph"], row["graph"]) == row["graph"]
        assert result.to_json()["answer"] == row["answer"]
        assert result.confidence == pytest.approx(row["confidence"], abs=1e-3)


def test_a_half_finished_run_ends_with_its_own_grammar_and_settings():
    smart("train --data problems.csv --profile quick --encoder bert --out half-finished")
    (tensors, manifest), (expected, then) = map(weights.load, map(Path, ["half-finished", "model"]))
    assert manifest["settings"] == then["settings"]
    assert as_released(manifest, FORMAT_1_LISTS) == FORMAT_1_LISTS
    torch.testing.assert_close(tensors, expected, atol=2e-3, rtol=0)
