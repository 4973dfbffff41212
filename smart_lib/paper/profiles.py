"""How large each training profile is. The code is the same for all three."""

import random
from dataclasses import dataclass, replace

from smart_lib.data.problems import Problem
from smart_lib.neural.encoder import Tuning
from smart_lib.neural.fitting import Schedule
from smart_lib.paper.seq2seq import Dimensions


@dataclass(frozen=True, slots=True)
class Profile:
    """The settings of one run of Algorithm 1."""

    layers: int  # of BERT
    tuning: Tuning
    ner_hidden: int  # the Bi-LSTM between BERT and the tags; 0 for none
    ner: Schedule
    shape: Dimensions
    seq2seq: Schedule
    rounds: int  # at most
    problems: int | None = None  # train on only so many

    def sample(self, problems: list[Problem], seed: int = 0) -> list[Problem]:
        """The problems that this profile trains on."""
        if self.problems is None or len(problems) <= self.problems:
            return problems
        return random.Random(seed).sample(problems, self.problems)


_GPU = Profile(  # every setting that the supplement gives
    layers=12,
    tuning="full",
    ner_hidden=0,
    ner=Schedule(epochs=4, batch=32, rate=3e-5, mixed=True),
    shape=Dimensions(embedding=128, hidden=512, layers=2, dropout=0.5),
    seq2seq=Schedule(100, 64, 1e-3, betas=(0.9, 0.99), warmup=None, clip=5),
    rounds=10,
)
_CPU = Profile(
    layers=6,
    tuning="frozen",
    ner_hidden=128,
    ner=Schedule(epochs=6, batch=32, rate=3e-3, decay=0.01),
    shape=Dimensions(embedding=96, hidden=192, layers=1, dropout=0.2),
    seq2seq=Schedule(8, 64, 4e-3, betas=(0.9, 0.99), decay=0.05, clip=5),
    rounds=4,
)
_QUICK = replace(
    _CPU,
    layers=2,
    ner_hidden=64,
    ner=replace(_CPU.ner, epochs=16, batch=16, rate=4e-3),
    shape=Dimensions(embedding=48, hidden=64, layers=1, dropout=0.1),
    seq2seq=replace(_CPU.seq2seq, epochs=8, batch=16, rate=8e-3),
    rounds=2,
    problems=200,
)
PROFILES = {"quick": _QUICK, "cpu": _CPU, "gpu": _GPU}
