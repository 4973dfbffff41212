"""The measures of the tutor, on problems whose outcome is known."""

from dataclasses import replace

from smart_lib.data.problems import Problem
from smart_lib.evaluation import records
from smart_lib.studies import marking, working
from tests.tutor.graphs import WIRE
from tests.tutor.test_marking import solved

PROBLEM = Problem("wire", WIRE.text, solved(WIRE).answer, "x=(180-60)/4")


def test_a_gold_working_is_right_and_each_planted_fault_is_found():
    values = marking.measure([(PROBLEM, solved(WIRE))])
    assert values["gold"] == {"right": 1}
    assert values["planted"] == {fault: {"found": 1} for fault in marking.FAULTS}


def test_a_gold_working_that_is_marked_wrong_is_named():
    lucky = replace(PROBLEM, equation="x=60/2")
    assert marking.measure([(lucky, solved(WIRE))])["gold marked wrong"] == ["wire"]


def test_the_recorded_audit_is_a_count_of_the_labels():
    values = working.audit()["values"]
    assert sum(values["read"].values()) == 100
    assert values == records.load("tutor-audit").values
