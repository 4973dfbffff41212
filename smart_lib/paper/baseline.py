"""A baseline with no situation model: the whole problem in, one expression out.

It is the same network as the paper model's Seq2Seq, trained on gold equations, and stands in for
the paper's MathEN. It reads characters where MathEN reads words, and does not normalise equations.
"""

import re
import time
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import torch

from smart_lib.data.arithmetic import Expression, parse_equation, read_number
from smart_lib.data.problems import Problem
from smart_lib.neural import manifests, weights
from smart_lib.neural.encoder import restore
from smart_lib.neural.fitting import best_device, fit
from smart_lib.neural.notation import Equation
from smart_lib.paper.examples import Pair, Source, size
from smart_lib.paper.profiles import PROFILES
from smart_lib.paper.seq2seq import SIGNS, Dimensions, Seq2Seq, vocabulary

_NUMERAL = re.compile(r"(\d{0,20}\(\d{1,20}/[1-9]\d{0,20}\)|\d{1,20}(?:\.\d{1,20})?%?)")
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}


def source_of(text: str) -> Source:
    """The problem's characters, with each number hidden behind a symbol named by its value."""
    tokens: list[tuple[str, ...]] = [("<start>",)]
    symbols: dict[str, int] = {}
    for at, piece in enumerate(_NUMERAL.split(unicodedata.normalize("NFKC", text))):
        if at % 2 == 0:
            tokens += [(character,) for character in piece]
        else:
            symbols.setdefault(f"({read_number(piece)})", len(tokens))
            tokens.append(("<share>" if piece[-1] in "%)" else "<number>", f"<n{at // 2}>"))
    return Source(tuple(tokens), tuple(symbols.items()))


def infix(tree: Expression, binding: int = 0) -> Equation:
    """Write a tree with only the brackets that it needs. Each number is one word.

    >>> " ".join(infix(parse_equation("x=[(8*2)-(3-50%)]")))
    '(8) * (2) - ( (3) - (1/2) )'
    """
    if isinstance(tree.head, Fraction):
        return (f"({tree.head})",)
    own, (left, right) = _BINDING[tree.head], tree.operands
    words = (*infix(left, own + (tree.head == "^")), tree.head, *infix(right, own + 1))
    return ("(", *words, ")") if own < binding else words


def pairs_of(problems: Sequence[Problem], least: int = 5) -> tuple[list[Pair], list[str]]:
    """Training pairs, and the constants: numbers that `least` equations use without the text."""
    pairs: list[Pair] = []
    for problem in problems:
        source = source_of(problem.text)
        with suppress(ValueError):  # no equation, or one that cannot be read
            numbers = [read_number(name) for name, _ in source.symbols]
            pairs.append((source, infix(parse_equation(problem.equation or "", numbers))))
    unstated = [set(words) - {*SIGNS, *dict(source.symbols)} for source, words in pairs]
    counts = Counter(word for words in unstated for word in words)
    constants = sorted(word for word, count in counts.items() if count >= least)
    return [p for p, words in zip(pairs, unstated, strict=True) if words <= {*constants}], constants


@dataclass(frozen=True, slots=True)
class Baseline:
    """A trained baseline. It has no graph to show, so it is not a `Solver`."""

    network: Seq2Seq
    manifest: Mapping[str, Any]

    def answers(self, texts: Sequence[str]) -> list[Fraction | None]:
        """The value of each problem's best expression that has one."""
        sources = [source_of(text) for text in texts]
        beams = self.network.translate(sources, beam=5)
        return [_first_value(["".join(words) for words, _ in beams[source]]) for source in sources]


def train(
    model: str, problems: list[Problem], *, split: str, profile: str, out: Path, seed: int = 0,
    **_: object,
) -> Path:  # fmt: skip
    """Train the baseline into `out`. It uses no encoder, parser or search."""
    started, chosen = time.monotonic(), PROFILES[profile]
    problems = chosen.sample(problems, seed)
    pairs, constants = pairs_of(problems)
    if not pairs:
        raise ValueError("The baseline learns from equations, and these problems have none.")
    # A problem is one example here but several relations there, so this needs more epochs.
    schedule = replace(chosen.seq2seq, epochs=min(100, 5 * chosen.seq2seq.epochs))
    manifest = weights.describe(
        problems, model=model, split=split, profile=profile, seed=seed, supervision="equations",
        parser=None, encoder=None, settings={"shape": asdict(chosen.shape), **asdict(schedule)},
    )  # fmt: skip
    manifests.claim(out, manifest)
    features = vocabulary(source for source, _ in pairs)
    torch.manual_seed(seed)
    network = Seq2Seq(features, constants, chosen.shape, sides=1).to(best_device())
    losses = fit(
        network, pairs, network.loss, schedule, seed=seed, size=size,
        checkpoint=out / "fit.safetensors", label="Baseline",
    )  # fmt: skip
    manifest |= {"features": features, "constants": constants, "losses": losses}
    manifest["seconds"] = round(time.monotonic() - started)
    return weights.save(out, weights.learned(network), manifest)


def load(folder: Path) -> Baseline:
    """Read what `train` wrote."""
    tensors, manifest = weights.load(folder)
    shape = Dimensions(**manifest["settings"]["shape"])
    network = Seq2Seq(manifest["features"], manifest["constants"], shape, sides=1)
    restore(network, tensors)
    return Baseline(network.to(best_device()), manifest)


def _first_value(expressions: Sequence[str]) -> Fraction | None:
    for expression in expressions:
        with suppress(ValueError):  # it divides by zero, or grows too large
            return parse_equation(expression).evaluate()
    return None
