"""Every record in results/ can be made again."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from smart_lib.data import splits
from smart_lib.evaluation import records
from smart_lib.studies import accuracy, graphs, table

RECORDS = sorted((Path(__file__).parents[2] / "results").glob("*.json"))


@pytest.mark.parametrize("path", RECORDS, ids=[path.stem for path in RECORDS])
def test_a_record_has_a_study_a_command_and_a_clean_commit(path):
    about = records.read(path).about
    assert re.fullmatch(rf"smart (record|.* --record) {path.stem}", about["command"])
    needs_a_gpu = table.STUDIES[path.stem].takes == table.GPU
    assert re.fullmatch(r"\w{7,}", about["commit"]) or (needs_a_gpu and about["not_rerun"])
    assert about.get("parser") is None or len(about["versions"]) > 5


@pytest.mark.parametrize("study", table.STUDIES.values(), ids=list(table.STUDIES))
def test_a_study_names_a_function_that_takes_its_arguments(study):
    module, name = study.function.split(".")
    function = getattr(import_module(f"smart_lib.studies.{module}"), name)
    given = inspect.signature(function).bind(*study.arguments).arguments
    assert given.get("set_name", "sample") in splits.SETS


@pytest.mark.parametrize("name", ["data-set", "ood-longer", "graph-audit"])
def test_a_quick_study_gives_what_is_on_record(name, real_data, monkeypatch):
    real_data("ood-test")
    monkeypatch.setattr(records, "save", lambda _, values, **about: values)
    assert table.record(name) == records.load(name).values


def test_the_slow_studies_run_on_a_few_problems(monkeypatch, tmp_path):
    few = splits.load("sample")[:3]
    monkeypatch.setattr(splits, "load", lambda _: few)
    monkeypatch.setenv("SMART_RESULTS", str(tmp_path))
    records.save("plain", **accuracy.measure("rules", "sample"))
    records.save("changed", **graphs.changed_numbers("rules", "sample"))
    right = records.load("plain").scores.accuracy.count
    assert records.load("changed").values["solved"] == right > 0
    assert right <= graphs.reach(few)["gold"][graphs.READINGS]
