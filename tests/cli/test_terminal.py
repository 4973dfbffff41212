from dataclasses import replace
from fractions import Fraction

import pytest
from rich.cells import cell_len

import smart_lib
from smart_lib.cli.terminal import show_result
from smart_lib.files.writing import result_cells
from smart_lib.result import Answer


@pytest.fixture(scope="module")
def result():
    """15 yuan a box, 4 boxes, 100 yuan paid: the change is 40."""
    return smart_lib.solve("每盒彩笔15元，买4盒，付100元，应找回多少元？", "rules")


def test_the_working_leads_in_columns_with_its_reasons_glossed(result, capsys):
    show_result(result)
    first, gloss, second, _, combined, sentence, _, answer = capsys.readouterr().out.split("\n")[:8]
    assert first.split()[1:] == [result.working[0].line, result.working[0].why]
    assert "price" in gloss
    starts = {
        cell_len(line[: line.index(line.split()[1], len(line.split()[0]))])
        for line in (first, second, combined)
    }
    assert len(starts) == 1
    assert (sentence, answer[:12]) == (result.sentence, "Answer: 40 元")


def test_every_answer_is_shown_even_if_the_last_is_refused(result, capsys):
    answers = (Answer((8, 11), Fraction(60), "60", "元"), Answer(None, reason="Missing fact."))
    partly = replace(result, answers=answers, status="unsolved", reason="Missing fact.")
    show_result(partly)
    shown = capsys.readouterr().out
    assert "Answer 1: 60 元  ← 买4盒\nAnswer 2: unsolved. Missing fact.\n" in shown
    assert result_cells(partly.to_json())["answers"] == "60元; ?"
