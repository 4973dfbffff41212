"""Algorithm 1 of the paper: learning from final answers alone.

Graphs that give the right answer fill the success buffer, and the other problems the failure
buffer. Each round trains the networks on the successes and parses the failures again.

Every stage leaves a file in the output folder, so a run that is killed goes on from there:
`buffer-0.json` from the initial parser, then for each round a model `round-N` and `buffer-N.json`.
"""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from smart_lib.data.problems import Problem
from smart_lib.neural import drive, manifests, weights
from smart_lib.neural.encoder import Encoder
from smart_lib.neural.fitting import Schedule, best_device, fit
from smart_lib.neural.gold import agrees
from smart_lib.neural.running import Workers, progress, report
from smart_lib.paper import model as paper
from smart_lib.paper.examples import size
from smart_lib.paper.profiles import PROFILES, Profile
from smart_lib.paper.proposals import Lesson, Task, first_right, lesson
from smart_lib.paper.seq2seq import vocabulary
from smart_lib.parsing import initial, refusals
from smart_lib.text.passage import Passage
from smart_lib.text.reader import OverLimit, Unreadable, read

PROPOSALS = 5  # graphs that a parser may offer for one problem: deeper hits are often luck
SETTLED = 0.002  # learning has converged once a round moves no more than this share of problems
_BATCH = 256

Buffer = dict[str, list[str]]  # the equations of each solved problem, by its place in the data


@dataclass(frozen=True, slots=True)
class Exercise:
    """All that this model may know of a problem: its text and its final answer."""

    passage: Passage
    answer: float


def exercises(problems: Sequence[Problem]) -> dict[str, Exercise]:
    """The problems that can be read and have a question, by their place in the data."""
    found = {}
    for place, problem in enumerate(problems):
        with suppress(Unreadable, OverLimit):
            if problem.answer is not None and not refusals.screen(passage := read(problem.text)):
                found[str(place)] = Exercise(passage, float(problem.answer))
    return found


def first_successes(
    given: Mapping[str, Exercise], workers: Workers, parser: str | None = None
) -> Buffer:
    """The problems that the initial parser solves."""
    tasks = [Task(initial.outline(one.passage), parser=parser) for one in given.values()]
    answers = [one.answer for one in given.values()]
    found = workers.map(partial(first_right, most=PROPOSALS), tasks, answers)
    return {key: equations for key, equations in zip(given, found, strict=True) if equations}


def later_successes(failures: Mapping[str, Exercise], model: paper.PaperParser) -> Buffer:
    """The failures that a trained model solves."""
    keys, solved = list(failures), {}
    for at in progress(range(0, len(keys), _BATCH), "Parsing the failures"):
        tasks = model.tasks([failures[key].passage for key in keys[at : at + _BATCH]])
        for key, scored in zip(keys[at:], model.parse(tasks, model.propose(tasks)), strict=False):
            right = [x for _, x in scored[:PROPOSALS] if agrees(x.answer, failures[key].answer)]
            if right:
                solved[key] = right[0].equations
    return solved


def lessons(
    given: Mapping[str, Exercise], buffer: Buffer, workers: Workers, parser: str | None = None
) -> dict[str, Lesson]:
    """The NER labels and Seq2Seq pairs of a success buffer."""
    tasks = [Task(initial.outline(given[key].passage), parser=parser) for key in buffer]
    found = workers.map(lesson, tasks, list(buffer.values()), label="Labelling")
    return {key: one for key, one in zip(buffer, found, strict=True) if one}


def first_lessons(given: Mapping[str, Exercise], workers: int | None = 1) -> list[Lesson]:
    """What the initial parser alone can teach."""
    with Workers(workers) as pool:
        return list(lessons(given, first_successes(given, pool), pool).values())


@dataclass
class Run:
    """One run of the algorithm, and the folder that remembers how far it got."""

    out: Path
    manifest: dict[str, Any]
    profile: Profile
    size: int  # problems, with those that cannot be read
    given: dict[str, Exercise]
    bert: Encoder
    workers: Workers
    lessons: dict[str, Lesson] = field(default_factory=dict)
    seconds: float = 0.0
    since: float = field(default_factory=time.monotonic)

    def parse(self, round_: int, successes: Buffer) -> Buffer:
        """The failures that a round's model solves. Round 0 has the initial parser."""
        file, parser = self.out / f"buffer-{round_}.json", self.manifest["parser"]
        if not file.exists():
            failures = {key: one for key, one in self.given.items() if key not in successes}
            if round_:
                model = paper.load(self.out / f"round-{round_}", parser, self.bert)
                solved = later_successes(failures, replace(model, workers=self.workers))
            else:
                solved = first_successes(failures, self.workers, parser)
            seconds = self.seconds + time.monotonic() - self.since
            manifests.write_json(file, {"seconds": seconds, **successes, **solved})
        buffer = manifests.read_json(file)
        self.seconds, self.since = buffer.pop("seconds"), time.monotonic()
        report(f"Round {round_}: {len(buffer)} of {self.size} solved, {self.seconds:.0f} s")
        return {key: equations for key, equations in buffer.items() if key not in successes}

    def teach(self, round_: int, buffer: Buffer) -> None:
        """Train fresh networks on the success buffer, unless that has been done."""
        if (self.out / f"buffer-{round_}.json").exists():
            return
        folder, profile, seed = self.out / f"round-{round_}", self.profile, self.manifest["seed"]
        self.bert.remember([one.passage.text for one in self.given.values()])
        if (folder / manifests.MANIFEST).exists():
            return
        new = {key: equations for key, equations in buffer.items() if key not in self.lessons}
        self.lessons |= lessons(self.given, new, self.workers, self.manifest["parser"])
        labelled = [one.labelled for one in self.lessons.values()]
        pairs = [pair for one in self.lessons.values() for pair in one.pairs]
        features = vocabulary(source for source, _ in pairs)
        encoders = self._encoder(), self._encoder()
        torch.manual_seed(seed)
        networks = paper.Networks(profile, features, encoders).to(best_device())
        losses = {}
        courses: list[tuple[str, list[Any], Schedule]] = [
            ("attributes", labelled, profile.ner),
            ("nodes", labelled, profile.ner),
            ("relations", pairs, profile.seq2seq),
        ]
        for name, examples, schedule in courses:
            network = getattr(networks, name)
            losses[name] = fit(
                network, examples, network.loss, schedule, seed=seed, size=size,
                checkpoint=folder / "fitting" / f"{name}.safetensors",
                label=f"Round {round_}: {name}",
            )  # fmt: skip
        facts = {"round": round_, "losses": losses, "features": features}
        weights.save(folder, weights.learned(networks), self.manifest | facts)
        for checkpoint in (folder / "fitting").iterdir():
            drive.discard(checkpoint)
        (folder / "fitting").rmdir()

    def _encoder(self) -> Encoder:
        if self.profile.tuning == "frozen":
            return self.bert
        return Encoder(self.bert.folder, self.profile.layers, self.profile.tuning)


def learn(run: Run, rounds: int) -> tuple[list[int], bool]:
    """Algorithm 1: the size of the success buffer after each round, and whether it settled."""
    successes = run.parse(0, {})  # by the initial parser. Every other problem is a failure
    if not successes:
        raise ValueError("The initial parser solves none of these problems. Add others.")
    sizes = [len(successes)]
    for round_ in range(1, rounds + 1):
        run.teach(round_, successes)  # the taggers and Seq2Seq learn from their graphs
        solved = run.parse(round_, successes)  # and then try the failures
        successes |= solved
        sizes.append(len(successes))
        if len(solved) <= SETTLED * run.size:
            return sizes, True
    return sizes, False


def train(
    model: str, problems: list[Problem], *, split: str, profile: str, out: Path, seed: int = 0,
    parser: str | None = None, encoder: str | Path | None = None, workers: int | None = None,
) -> Path:  # fmt: skip
    """`learn` from these problems, and write the last round's model to `out`."""
    chosen = PROFILES[profile]
    problems = chosen.sample(problems, seed)
    bert = Encoder(encoder, chosen.layers, chosen.tuning).to(best_device())
    manifest = weights.describe(
        problems, model=model, split=split, profile=profile, seed=seed, supervision="answers",
        parser=parser, settings=asdict(chosen), encoder=bert.checksum,
    )  # fmt: skip
    manifests.claim(out, manifest)
    with Workers(workers) as pool:
        run = Run(out, manifest, chosen, len(problems), exercises(problems), bert, pool)
        sizes, converged = learn(run, chosen.rounds)
    tensors, last = weights.load(out / f"round-{len(sizes) - 1}")
    history = {"successes": sizes, "converged": converged, "seconds": round(run.seconds)}
    return weights.save(out, tensors, last | history)
