"""`smart benchmark`: speed and memory, as ratios measured in one run.

Every measurement has a fresh process of its own, so none inherits another's caches or memory.
"""

import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from smart_lib import models
from smart_lib.data import splits
from smart_lib.files.jobs import Job
from smart_lib.files.outputs import Output
from smart_lib.files.sources import Source
from smart_lib.files.writing import WRITERS

MODELS = ("rules", "paper", "plus", "general", "small")
BERT = "BERT forward pass"
BATCH = 32
TIMED = 300  # about so many problems, evenly spaced, unless a limit takes the first ones
STARTS = 3  # a start is timed this often, and the median taken
IMPORTS = ("import torch, transformers", "from transformers import BertModel")
GROWTH = 10
_FIRST = "小明有12支铅笔，小红比小明多3支，小红有多少支？"  # 12 pencils, and she has 3 more
_WHOLE_NUMBER = re.compile(r"(?<![\d./:：])\d{2,}(?![\d./%:：])")

Table = list[dict[str, Any]]
Work = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Plan:
    """What to measure on."""

    models: tuple[str, ...] = MODELS
    set_name: str = "iid-test"
    limit: int | None = None
    rows: int = 2000
    encoder: Path | None = None


def speed(plan: Plan) -> Table:
    """Each model from raw text, against the plain fp32 pass that any BERT solver pays."""
    texts = [problem.text for problem in splits.load(plan.set_name)]
    texts = texts[: plan.limit] if plan.limit else texts[:: len(texts) // TIMED or 1]
    runs = {BERT: _apart(_bert, texts, plan.encoder)}
    for model in plan.models:
        print(f"Timing {model}", file=sys.stderr)
        runs[Path(model).name] = _apart(_model, texts, plan.encoder, model)
    return [
        {"run": name, "n": len(texts), **run, "ratio": _ratio(run, runs[BERT], "seconds")}
        for name, run in runs.items()
    ]


def start(plan: Plan) -> Table:
    """A new process's first answer, against merely importing what the larger models need."""
    solving = ["-m", "smart_lib", "solve", _FIRST, "--model"]
    commands = {line: ["-c", line] for line in IMPORTS}
    commands |= {f"smart solve --model {model}": [*solving, model] for model in ("rules", "small")}
    rounds = [list(map(_timed, commands.values())) for _ in range(STARTS)]
    runs = [
        {"run": name, "seconds": round(median(times), 3)}
        for name, *times in zip(commands, *rounds, strict=True)
    ]
    return [
        run
        | {"ratio": _ratio(run, runs[0], "seconds")}
        | {"ratio to BertModel": _ratio(run, runs[1], "seconds")}
        for run in runs
    ]


def scaling(plan: Plan) -> Table:
    """A file through `rules`, from reading it to writing the results, then one ten times longer."""
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for times in (1, GROWTH):
            source = Path(folder, f"{times}.jsonl")
            WRITERS[".jsonl"](_varied_problems(plan.rows, times), source)
            runs.append({"rows": times * plan.rows, **_apart(_file, source)})
    return [
        run
        | {"time ratio": _ratio(run, runs[0], "seconds")}
        | {"memory ratio": _ratio(run, runs[0], "peak MB")}
        for run in runs
    ]


PARTS: dict[str, Callable[[Plan], Table]] = {"speed": speed, "start": start, "scaling": scaling}


def measure(*parts: str) -> dict[str, Any]:
    """What `smart benchmark --rows 2000` would record of these parts."""
    plan = Plan()
    return {"split": plan.set_name, "limit": None, "values": {p: PARTS[p](plan) for p in parts}}


def _varied_problems(rows: int, times: int) -> Iterator[dict[str, Any]]:
    """The same `rows` of the sample, `times` over, with numbers scaled so that no cache helps."""
    chance = random.Random(0)

    def scaled(text: str, factor: int) -> str:
        return _WHOLE_NUMBER.sub(lambda number: str(int(number[0]) * factor), text)

    for index, problem in enumerate(list(islice(cycle(splits.load("sample")), rows)) * times):
        yield {"id": index, "text": scaled(problem.text, chance.randint(1, 999))}


def _ratio(run: dict[str, Any], base: dict[str, Any], key: str) -> float | None:
    return round(run[key] / base[key], 2) if base[key] else None


def _timed(arguments: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def _apart(task: Callable[..., Work], *arguments: object) -> dict[str, Any]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measure, task, *arguments).result()


# Each task loads what it needs, and returns the work that is to be timed.


def _bert(texts: list[str], encoder: Path | None) -> Work:
    import torch
    from transformers import BertModel, BertTokenizer

    from smart_lib.neural.encoder import find_bert

    folder = find_bert(encoder)
    bert = BertModel.from_pretrained(folder, use_safetensors=True).float().eval()
    tokenise = BertTokenizer.from_pretrained(folder)
    longest = bert.config.max_position_embeddings

    @torch.inference_mode()
    def work() -> None:
        encoded = tokenise(texts, truncation=True, max_length=longest)["input_ids"]
        ordered = sorted(encoded, key=len)
        for at in range(0, len(ordered), BATCH):
            bert(**tokenise.pad({"input_ids": ordered[at : at + BATCH]}, return_tensors="pt"))

    return work


def _model(texts: list[str], encoder: Path | None, model: str) -> Work:
    solver = models.load(model, encoder=encoder)
    solver.solve(_FIRST)  # whatever is loaded on first use counts as loading
    return lambda: sum(1 for _ in solver.solve_many(texts))


def _file(source: Path) -> Work:
    solve_many, output = models.load("rules").solve_many, Output.named(Path(f"{source}.out.jsonl"))
    return lambda: Job(Source.of(source), solve_many, "rules").write([output], {})


def _peak_megabytes() -> int | None:
    """Linux's own count comes first, because `ru_maxrss` there includes the parent's peak."""
    status = Path("/proc/self/status")
    if status.exists() and (found := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
        return round(int(found[1]) * 1024 / 1e6)
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)


def _measure(task: Callable[..., Work], *arguments: object) -> dict[str, Any]:
    began = time.perf_counter()
    work = task(*arguments)
    loaded, cpu = time.perf_counter(), time.process_time()
    work()
    return {
        "load seconds": round(loaded - began, 2),
        "seconds": round(time.perf_counter() - loaded, 3),
        "CPU seconds": round(time.process_time() - cpu, 3),
        "peak MB": _peak_megabytes(),
    }
