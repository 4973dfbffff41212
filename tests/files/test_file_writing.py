import csv
import json
from contextlib import nullcontext
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from smart_lib.files.jobs import Job
from smart_lib.files.journal import journal, journal_path
from smart_lib.files.outputs import Output
from smart_lib.files.reading import read_rows
from smart_lib.files.sources import Source
from smart_lib.files.writing import result_cells
from smart_lib.result import Result

RESULTS = [
    Result("占几分之几？", "toy", "solved", "a", Fraction(3, 20), "3/20").to_json(),
    Result("=1+1\x07<b>\u2028!", "toy", "solved", "@b", Fraction(-7, 2), "-3.5").to_json(),
]


def written(tmp_path, form):
    Output.named(tmp_path / f"out{form}").save(RESULTS, cells=result_cells)
    return tmp_path / f"out{form}"


@pytest.mark.parametrize("form", [".jsonl", ".json", ".csv", ".tsv", ".xlsx"])
def test_what_is_written_can_be_scored(tmp_path, form):
    rows = read_rows(written(tmp_path, form), "prediction")
    assert [(row.id, row.get("prediction")) for row in rows] == [("a", "3/20"), ("@b", "-7/2")]


def test_a_json_line_is_one_line(tmp_path):
    lines = written(tmp_path, ".jsonl").read_text(encoding="utf-8").splitlines()
    assert list(map(json.loads, lines)) == RESULTS


def test_csv_is_safe_to_open_in_excel(tmp_path):
    path = written(tmp_path, ".csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        first, second = csv.DictReader(file)
    assert first["answer"] == " 3/20"
    assert (second["id"], second["text"][:5], second["display"]) == ("'@b", "'=1+1", "-3.5")


def test_no_xlsx_cell_is_a_formula(tmp_path):
    cell = load_workbook(written(tmp_path, ".xlsx")).active["B3"]
    assert (cell.data_type, cell.value[:4]) == ("s", "=1+1")


@pytest.fixture
def job(tmp_path):
    """Makes a job over ten rows, whose solver notes what it sees and may be interrupted."""
    source = tmp_path / "in.jsonl"
    source.write_text("".join(f'{{"id": {i}, "text": "{i}"}}\n' for i in range(10)))

    def make(seen, stop_at=None):
        def solve(texts):
            for text in texts:
                if text == stop_at:
                    raise KeyboardInterrupt
                seen.append(text)
                yield Result(text, "toy", "unsolved")

        return Job(Source.of(source), solve, "toy")

    return make


@pytest.fixture
def interrupted(job, tmp_path):
    output = tmp_path / "out.csv"
    output.write_text("earlier work")
    with pytest.raises(KeyboardInterrupt):
        job([], stop_at="6").write([Output.named(output)], {"--top": 1})
    return output


def test_an_interrupted_job_leaves_the_old_output(interrupted):
    assert interrupted.read_text() == "earlier work"


@pytest.mark.parametrize(("torn", "again"), [(0, "6789"), (1, "56789"), (20, "56789")])
def test_resuming_gives_each_row_once(job, interrupted, torn, again):
    kept, seen = journal_path(interrupted), []
    kept.write_bytes(kept.read_bytes()[: -torn or None])
    job(seen).write([Output.named(interrupted)], {"--top": 1}, resume=True)
    assert "".join(seen) == again
    assert [row.id for row in read_rows(interrupted)] == list("0123456789")
    assert sorted(path.name for path in kept.parent.iterdir()) == ["in.jsonl", "out.csv"]


def test_only_the_same_job_is_resumed(job, interrupted):
    before = journal_path(interrupted).read_bytes()
    job([]).source.file.path.write_text('{"text": "other"}')
    with pytest.raises(ValueError, match="another input and --top"):
        job([]).write([Output.named(interrupted)], {"--top": 2}, resume=True)
    assert journal_path(interrupted).read_bytes() == before


def test_two_runs_do_not_share_an_output(job, tmp_path):
    pytest.importorskip("fcntl")
    output = tmp_path / "out.csv"
    with journal(output, {}, resume=False), pytest.raises(OSError, match="Another run"):
        job([]).write([Output.named(output)], {})


@pytest.mark.parametrize("edit", [lambda old: old.replace("7", "8"), lambda old: old[:30], str])
def test_an_input_that_changes_is_noticed_unless_only_saved_again(job, tmp_path, edit):
    source, output = job([]).source, tmp_path / "out.jsonl"
    before = source.file.path.read_text()

    def solve(texts):
        for text in texts:
            source.file.path.write_text(edit(before))
            yield Result(text, "toy", "unsolved")

    with nullcontext() if edit is str else pytest.raises(ValueError, match="changed during"):
        Job(source, solve, "toy").write([Output.named(output)], {})
    assert output.exists() == (edit is str)
