"""How rankers are built and trained: the grammar of a new `general`, and the profiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from smart_lib.neural.encoder import Tuning
from smart_lib.parsing.features import FEATURES
from smart_lib.parsing.scope import Grammar
from smart_lib.text import implied

_FORMAT_1_KEYS = {"digging": "deep_efforts", "tilt": "rule_bias"}
WIDE = Grammar(  # what a new `general` is trained with
    features=FEATURES,
    words=tuple(implied.TABLES),
    screens=("picture", "unrelated measure"),
    signs="any",
    sources=("grammar", "frames", "voter"),
)


@dataclass(frozen=True, slots=True)
class Settings:
    """How a ranker is built and trained."""

    tuning: Tuning = "frozen"
    layers: int = 6  # of BERT
    rank: int = 16  # of its adapters
    mixed: bool = False  # whether BERT may run in bfloat16
    width: int = 160
    depth: int = 2
    dropout: float = 0.2
    batch: int = 64
    decay: float = 0.15
    epochs: Sequence[int] = (2, 3, 8, 1)  # in each round
    rates: Sequence[float] = (3e-3, 3e-3, 3e-3, 4e-4)
    efforts: Sequence[int] = (150, 300, 400, 400)
    deep_efforts: Sequence[int] = (0, 0, 1500, 0)  # more effort, where no reading is right
    # In each round, the share of the unsolved problems that is searched, and of the solved ones.
    shares: Sequence[Sequence[float]] = ()  # by default, all
    rivals: int = 12  # the wrong readings that a problem keeps
    contrast: float = 1.0
    rule_bias: float = 0.5

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> "Settings":
        """Read the `settings` of a manifest."""
        try:
            return cls(**{_FORMAT_1_KEYS.get(key, key): value for key, value in settings.items()})
        except TypeError as error:
            raise ValueError(f"These are not the settings of a ranker: {error}.") from error


PROFILES = {
    "quick": Settings(
        batch=16, epochs=(2, 1), rates=(2e-3, 4e-4), efforts=(200, 200), deep_efforts=(0, 0)
    ),
    "cpu": Settings(),
    "gpu": Settings(
        tuning="adapters",
        width=256,
        epochs=(3, 6, 14, 1),
        efforts=(1000, 1500, 800, 800),
        deep_efforts=(0, 8000, 8000, 0),
    ),
}
# Three times the problems in like time: fewer passes and searches. The held-out problems are few
# among so many, so no last round learns them, and the confidence fits the final weights.
_TEXTBOOK = Settings(
    mixed=True, width=192, dropout=0.1, batch=96, decay=0.1, rivals=6,
    epochs=(1, 3, 7, 0), rates=(3e-3, 3e-3, 2.5e-3, 0), efforts=(100, 100, 150, 0),
    deep_efforts=(0, 0, 400, 0), shares=((0.3, 0), (1, 0), (0.85, 0.2), (0, 0)),
)  # fmt: skip


def profile_of(model: str, profile: str) -> Settings:
    """The settings of a run from scratch."""
    return _TEXTBOOK if (model, profile) == ("general", "cpu") else PROFILES[profile]


def continuing(parent: Settings, profile: str) -> Settings:
    """The settings of a run that starts from trained weights: the same network, and small steps."""
    epochs = (2, 2, 0) if profile == "quick" else (4, 6, 0)
    return replace(
        parent, tuning="frozen", batch=16, decay=0.0, epochs=epochs, rates=(3e-4, 3e-4, 0),
        efforts=(400, 400, 0), deep_efforts=(1500, 0, 0), shares=(),
    )  # fmt: skip
