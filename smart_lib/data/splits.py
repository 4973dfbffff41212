"""Named sets of problems: test sets, development sets, what each model trains on, the sample."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from smart_lib.data import textbooks
from smart_lib.data.downloads import Damaged, Unavailable, fetch
from smart_lib.data.overlaps import without_copies, wording
from smart_lib.data.problems import TYPES, Problem
from smart_lib.files.json_rows import json_rows

PACKAGED = Path(__file__).parent
LONG_SHARE = 0.15
CONTEST_DEVELOPMENT = 1000
TESTS = ("iid-test", "math23k-test", "ape210k-test", "cmath-test")  # those of `general`
DEVELOPMENT = ("dev", "dev-long", "practice-held-out", "contest-dev")


def load(name: str) -> list[Problem]:
    """The problems of one of `SETS`. Raises `Unavailable` or `Damaged` with the remedy."""
    if name not in SETS:
        raise ValueError(f"There is no set called {name!r}. Choose from {', '.join(SETS)}.")
    return SETS[name]()


def available(name: str = "pool") -> bool:
    """Whether a set (by default ASP6.6k) is here or can be downloaded. Damage still raises."""
    try:
        load(name)
    except Unavailable:
        return False
    return True


def composed_from(problems: Iterable[Problem]) -> list[Problem]:
    """The model-written problems that were composed or reworded from these alone."""
    ids = {problem.id for problem in problems}
    return [problem for problem in load("composed") if ids.issuperset(problem.sources)]


@lru_cache(maxsize=32)
def _read(path: Path) -> tuple[Problem, ...]:
    with path.open(encoding="utf-8") as stream:
        rows = list(json_rows(stream))
    if broken := next((row for row in rows if row.error), None):
        raise Damaged(f"{path} is damaged at line {broken.line}: {broken.error}.")
    return tuple(
        replace(
            Problem.from_row(row),
            sources=tuple(row.find(["from"]) or ()),
            reading=tuple(row.find(["reading"]) or ()),
        )
        for row in rows
    )


def _published(*names: str) -> list[Problem]:
    return [problem for name in names for problem in _read(fetch(name))]


def _packaged(pattern: str) -> list[Problem]:
    return [problem for file in sorted(PACKAGED.glob(pattern)) for problem in _read(file)]


def _all(*names: str) -> list[Problem]:
    return [problem for name in names for problem in load(name)]


def _draw(key: str) -> int:
    """A fixed random number for a key, the same in every version of Python."""
    return int(hashlib.sha256(key.encode()).hexdigest(), 16)


def _pool() -> list[Problem]:
    """The 4,268 problems that neither split tests on."""
    in_ood = {problem.id for problem in load("ood-train")}
    return [problem for problem in load("iid-train") if problem.id in in_ood]


def _part_of_pool(part: str) -> list[Problem]:
    """`dev-long` is each type's longest 15%, `dev` a tenth of the rest, `fit` what remains."""
    pool, parts = _pool(), dict[str, str]()
    for kind in TYPES:
        longest = sorted((p for p in pool if p.type == kind), key=_length, reverse=True)
        parts |= {p.id: "dev-long" for p in longest[: round(LONG_SHARE * len(longest))]}
    rest = sorted((p.id for p in pool if p.id not in parts), key=lambda id: _draw(f"dev:{id}"))
    parts |= dict.fromkeys(rest[: round(len(rest) / 10)], "dev")
    return [problem for problem in pool if parts.get(problem.id, "fit") == part]


def _length(problem: Problem) -> tuple[int, int]:
    """In words, as the `ood` split measures it, with ties broken at random."""
    return len((problem.segmented or "").split()), _draw(problem.id)


def _practice(held_out: bool) -> list[Problem]:
    """Ape210K's validation problems, less the near-copies of ASP6.6k."""
    try:
        source = _published("ape210k/practice.jsonl")
    except Unavailable:
        source = _published("ape210k/valid.ape.json")
    by_id = {problem.id: problem for problem in source}
    ids = (PACKAGED / "practice_ids.txt").read_text(encoding="ascii").split()
    readings = {problem.id: problem.reading for problem in _read(PACKAGED / "readings.jsonl")}
    # Both data sets number their problems from 1, so these take a prefix.
    named = {f"ape-{id}": by_id[id] for id in ids if (_draw(id) % 10 == 0) == held_out}
    return [replace(p, id=id, reading=readings.get(id, ())) for id, p in named.items()]


def _ape210k(part: str) -> list[Problem]:
    return [replace(p, id=f"ape-{p.id}") for p in _published(f"ape210k/{part}.ape.json")]


def _contest_development() -> list[Problem]:
    """A seeded thousand of the contest set, less the copies of test problems among them."""
    drawn = sorted(textbooks.contest(), key=lambda problem: _draw(problem.id))
    return without_copies(drawn[:CONTEST_DEVELOPMENT], _all(*TESTS))


def _textbook_train() -> list[Problem]:
    """What `general` learns from: everything that is no copy of a problem that scores it."""
    public = [
        *_all("iid-train", "practice-train", "math23k"), *_ape210k("valid"),
        *textbooks.unbiased(), *textbooks.cm17k(), *textbooks.contest(),
    ]  # fmt: skip
    distinct: dict[tuple[str, object], Problem] = {}  # the first copy is the best annotated
    for problem in public:
        if problem.answer is not None:
            distinct.setdefault((wording(problem.text), problem.answer), problem)
    unseen = _all(*TESTS, *DEVELOPMENT, "sample")
    kept = without_copies([*distinct.values(), *_all("own", "curriculum")], unseen)
    return kept + without_copies(composed_from(kept), unseen)


SETS: dict[str, Callable[[], list[Problem]]] = {
    "iid-train": lambda: _published("asp6.6k/data_train.json"),
    "iid-test": lambda: _published("asp6.6k/data_test.json"),
    "ood-train": lambda: _published("asp6.6k/generalization_data_train.json"),
    "ood-test": lambda: _published("asp6.6k/generalization_data_test.json"),
    "all": lambda: load("iid-train") + load("iid-test"),
    "pool": _pool,
    "fit": lambda: _part_of_pool("fit"),
    "dev": lambda: _part_of_pool("dev"),
    "dev-long": lambda: _part_of_pool("dev-long"),
    "practice-train": lambda: _practice(held_out=False),
    "practice-held-out": lambda: _practice(held_out=True),
    "math23k-fifth": lambda: _published("math23k/testset.json", "math23k/validset.json"),
    "math23k": lambda: _published("math23k/Math_23K.json"),
    "math23k-test": lambda: _published("math23k/math23k_test.json"),
    "ape210k-test": lambda: _ape210k("test"),
    "cmath-test": lambda: list(textbooks.cmath()),
    "contest-dev": _contest_development,
    "textbook-train": _textbook_train,
    "sample": lambda: _packaged("sample.jsonl"),
    "own": lambda: _packaged("own.jsonl"),
    "curriculum": lambda: _packaged("curriculum/*.jsonl"),
    "composed": lambda: _packaged("composed/*.jsonl"),
}
