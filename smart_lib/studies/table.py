"""The table of studies: how `smart record NAME` makes each file of results/ again."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from smart_lib.evaluation import records

SECONDS, MINUTES, HALF_HOUR = "under a minute", "minutes", "about half an hour"
TRAINS = "about half an hour, since it trains in runs/"
HOURS, GPU = "hours, since it trains in runs/", "a GPU, since it trains in runs/"


@dataclass(frozen=True, slots=True)
class Study:
    """A function of this package, whose result is the arguments of `records.save`.

    It is named and not imported, because most studies need torch and a list of them does not.
    """

    function: str
    arguments: tuple[object, ...] = ()
    takes: str = MINUTES


def _accuracy(*arguments: object, takes: str = MINUTES) -> Study:
    return Study("accuracy.measure", arguments, takes)


STUDIES = {
    "rules-iid": _accuracy("rules", "iid-test"),
    "rules-ood": _accuracy("rules", "ood-test"),
    "paper-iid": _accuracy("paper", "iid-test"),
    "paper-ood": _accuracy("paper-ood", "ood-test"),
    "paper-spacy-iid": _accuracy("paper", "iid-test", "spacy", takes="minutes, and spaCy's model"),
    "plus-iid": _accuracy("plus", "iid-test"),
    "plus-ood": _accuracy("plus-ood", "ood-test"),
    "general-iid": _accuracy("general", "iid-test"),
    "general-cmath": _accuracy("general", "cmath-test"),
    "general-ape210k": _accuracy("general", "ape210k-test", takes=HALF_HOUR),
    "general-math23k": _accuracy("general", "math23k-test"),
    "general-contest": _accuracy("general", "contest-dev"),
    "general-practice": _accuracy("general", "practice-held-out"),
    "small-iid": _accuracy("small", "iid-test"),
    "small-cmath": _accuracy("small", "cmath-test"),
    "small-ape210k": _accuracy("small", "ape210k-test"),
    "small-math23k": _accuracy("small", "math23k-test"),
    "small-contest": _accuracy("small", "contest-dev"),
    "small-practice": _accuracy("small", "practice-held-out"),
    "general-sample": _accuracy("general", "sample", takes=SECONDS),
    "paper-sample": _accuracy("paper", "sample", takes=SECONDS),
    "plus-sample": _accuracy("plus", "sample", takes=SECONDS),
    "general-robustness": Study("graphs.changed_numbers", ("general", "practice-held-out")),
    "general-graph-audit": Study("textbook.audit", (), SECONDS),
    "textbook-parts": Study("textbook.parts"),
    "tutor-working": Study("working.truth"),
    "tutor-audit": Study("working.audit", (), SECONDS),
    "tutor-reasons": Study("working_reasons.agreement"),
    "tutor-marking": Study("marking.planted_faults"),
    "baseline-iid": Study("paper.trained_baseline", ("iid",), GPU),
    "baseline-ood": Study("paper.trained_baseline", ("ood",), GPU),
    "figure-4": Study("paper.rounds_and_ablations", (), HOURS),
    "table-1": Study("paper.graph_sizes"),
    "ner": Study("paper.tagger_agreement"),
    "ner-supplement": Study("supplement.taggers", (), TRAINS),
    "seq2seq-supplement": Study("supplement.translator", (), HOURS),
    "data-set": Study("data.data_set", (), SECONDS),
    "curation": Study("data.curated", (), SECONDS),
    "ood-longer": Study("data.beyond_training", (), SECONDS),
    "reach": Study("graphs.reach_in_full"),
    "robustness": Study("graphs.changed_numbers"),
    "graph-audit": Study("graphs.audit", (), SECONDS),
    "benchmark": Study("benchmark.measure", ("speed", "start")),
    "benchmark-scaling": Study("benchmark.measure", ("scaling",), HALF_HOUR),
    "explorer": Study("explorer.keep_graphs"),  # after the records whose graphs it keeps
}


def find(name: str) -> Study:
    """The study of that name. A record's own `command` is only ever shown: it may be anyone's."""
    if name in STUDIES:
        return STUDIES[name]
    command = name in records.names() and records.load(name).about.get("command")
    hint = f"That record says that it was made by: {command}" if command else ""
    raise ValueError(f"There is no study {name!r}. `smart record` lists them. {hint}".strip())


def record(name: str) -> Path:
    """Run a study, and write its record. The old one stays unless the run ends."""
    study = find(name)
    module, _, function = study.function.partition(".")
    measured = getattr(import_module(f"smart_lib.studies.{module}"), function)(*study.arguments)
    return records.save(name, command=f"smart record {name}", **measured)
