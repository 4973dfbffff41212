"""The explorer of predictions, as files and in a browser that opens it from file://."""

import gzip
from dataclasses import replace
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from smart_lib.data import splits
from smart_lib.data.downloads import Unavailable
from smart_lib.data.problems import Problem
from smart_lib.evaluation import kept, records
from smart_lib.evaluation.scoring import score
from smart_lib.figures.explorer import write_explorer
from smart_lib.result import Result
from smart_lib.studies import explorer as study
from tests.figures.test_drawing import HOSTILE, TEXT, solved

RIGHT = Problem("canal", TEXT, Fraction(340), type="task")
WRONG = Problem("ditch", TEXT, Fraction(7, 2), "x=7/2", "task")
MANY = [Problem(f"n{i}", f"第{i}题{HOSTILE}", Fraction(1), type="price") for i in range(300)]
SETS = {"cmath-test": [RIGHT, WRONG], "sample": MANY, "iid-test": [RIGHT, WRONG, MANY[0]]}


def result_of(problem):
    refused = Result(
        problem.text, "general", "unsolved", reason="Vague: 第0题 is unclear. 读不懂。"
    )
    return replace(solved() if problem.text == TEXT else refused, id=problem.id)


def record(name, model, split, keeping=0):
    results = list(map(result_of, SETS[split]))
    records.save(name, score(SETS[split], results), model=model, split=split)
    kept.save(records.load(name), results[:keeping])


def small_records(folder, patch):
    patch.setenv("SMART_RESULTS", str(folder / "results"))
    for name, problems in SETS.items():
        patch.setitem(splits.SETS, name, problems.copy)
    record("general-cmath", "general", "cmath-test", keeping=2)
    record("general-sample", "general", "sample", keeping=30)
    record("rules-iid", "rules", "iid-test", keeping=3)


def everything_in(folder, pattern):
    return "".join(path.read_text(encoding="utf-8") for path in folder.glob(pattern))


def test_no_words_are_kept_and_a_set_without_a_licence_shows_them_only_when_asked(
    tmp_path, monkeypatch
):
    small_records(tmp_path, monkeypatch)
    for name in ("general-cmath", "general-sample"):
        records.path_of(name).unlink()
    stored = gzip.decompress((tmp_path / "results/graphs/rules-iid.json.gz").read_bytes())
    assert set(stored.decode("unicode_escape")) & set(TEXT) <= set("0234米天")
    site = write_explorer(tmp_path / "site", test_text=True).parent
    assert TEXT in everything_in(site, "rows.js")
    write_explorer(site)
    shown = everything_in(site, "[rd]*.js")
    assert "Less_than" in shown
    assert not any(words in shown for words in ("水渠", "工程队", "挖", "第0题"))


def test_a_graph_that_is_not_of_the_recorded_answer_is_left_out(tmp_path, monkeypatch):
    small_records(tmp_path, monkeypatch)
    scores = score([RIGHT, WRONG], [Fraction(340), Fraction(7, 2)])
    records.save("general-cmath", scores, model="general", split="cmath-test")
    assert list(kept.load(records.load("general-cmath"))) == ["canal"]


def test_the_study_keeps_each_outcome_in_turn(tmp_path, monkeypatch):
    monkeypatch.setenv("SMART_RESULTS", str(tmp_path))
    monkeypatch.setattr(study, "ROWS", 2)
    texts = ["每盒彩笔15元，买4盒要多少元？"] * 5 + ["今天天气好。"]
    problems = [Problem(f"p{i}", text, Fraction(60)) for i, text in enumerate(texts)]
    monkeypatch.setitem(splits.SETS, "dev", problems.copy)
    scores = score(problems, [Fraction(60)] * 5 + [None])
    records.save("rules-dev", scores, model="rules", split="dev")
    records.save("baseline-dev", scores, model="baseline", split="dev")
    assert study.keep_graphs() == {"values": {"graphs": {"rules-dev": 2}}}
    assert kept.load(records.load("rules-dev"))["p5"].reason.startswith("No question")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorer")
    with pytest.MonkeyPatch.context() as patch:
        small_records(folder, patch)
        return write_explorer(folder / "site").as_uri()


def test_it_opens_on_cmath_with_its_credit_and_marks_a_wrong_row(page, site):
    page.goto(site)
    expect(page.locator("#count")).to_have_text(
        "2 predictions: 1 right (50.0%), 1 wrong, 0 refused."
    )
    expect(page.locator("#cmath-test")).to_be_visible()
    page.select_option("[name=outcome]", "wrong")
    expect(page.locator("summary")).to_contain_text("340, should be 3.5")
    page.click("summary")
    expect(page.locator(".wrong tr").last).to_contain_text("x=7/2")
    expect(page.locator(".sm-sentence")).to_contain_text("340米")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_filters_and_the_open_row_survive_reload_and_back(page, site):
    page.goto(site)
    page.select_option("[name=set]", "sample")
    page.fill("[name=query]", "第２９题")
    page.click("summary")
    for step in (page.reload, lambda: (page.goto("about:blank"), page.go_back())):
        step()
        expect(page.locator("[name=query]")).to_have_value("第２９题")
        expect(page.locator("#rows > details")).to_have_count(1)
        expect(page.locator("#rows > [open] .sm-problem")).to_contain_text(f"第29题{HOSTILE}")
    expect(page.locator("#rows img, #rows script")).to_have_count(0)
    page.go_back()
    expect(page.locator("#rows > [open]")).to_have_count(0)
    page.go_back()
    expect(page.locator("#rows > details")).to_have_count(50)
    page.go_back()
    expect(page.locator("[name=set]")).to_have_value("cmath-test")
    expect(page.locator("#rows > details")).to_have_count(2)


def test_every_prediction_is_listed_and_one_without_a_graph_says_so(page, site):
    page.goto(f"{site}?set=&open=general-sample/n250")
    expect(page.locator("#count")).to_contain_text("305 predictions")
    expect(page.locator("#drawn")).to_contain_text("35 of these")
    expect(page.locator("#rows > [open]")).to_contain_text("No graph was kept")
    page.click("#more")
    expect(page.locator("#rows > details")).to_have_count(305)


def test_rows_without_their_words_keep_their_graphs_and_reasons(page, site):
    page.goto(f"{site}?set=iid-test&open=rules-iid/ditch")
    expect(page.locator("#withheld")).to_be_visible()
    expect(page.locator(".sm-card")).to_have_count(4)
    expect(page.locator(".refused summary")).to_contain_text("Vague: …0… is unclear.")


def test_an_empty_view_says_why(page, site):
    page.goto(f"{site}?set=sample&model=rules")
    expect(page.locator("#count")).to_contain_text("Without Model “rules” you would see 300")


def test_without_cmath_it_opens_on_the_sample_and_without_records_says_so(
    page, tmp_path, monkeypatch
):
    def unavailable():
        raise Unavailable

    small_records(tmp_path, monkeypatch)
    monkeypatch.setitem(splits.SETS, "cmath-test", unavailable)
    page.goto(write_explorer(tmp_path / "site").as_uri())
    expect(page.locator("[name=set]")).to_have_value("sample")
    monkeypatch.setenv("SMART_RESULTS", str(tmp_path / "none"))
    page.goto(write_explorer(tmp_path / "site").as_uri())
    expect(page.locator("#count")).to_contain_text("no recorded predictions")
