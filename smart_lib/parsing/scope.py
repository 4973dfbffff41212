"""How much of the grammar a model uses. Its manifest says so, and the library may then grow."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from smart_lib.situation.graph import Signs, Source

# Manifests of format 1 name nothing. This is what they would say, and it never changes.
FORMAT_1_LISTS: dict[str, Any] = json.loads(
    (Path(__file__).parents[1] / "weights" / "format-1.json").read_text(encoding="utf-8")
)


@dataclass(frozen=True)
class Grammar:
    """The options, added words, screens and sign rule of one model."""

    features: tuple[str, ...]  # an option with any other feature is not offered
    words: tuple[str, ...]  # the tables of further words that imply a number
    screens: tuple[str, ...]  # the reasons to refuse a text without searching it
    signs: Signs  # what a quantity may be. "any" is for stories that have negative numbers
    sources: tuple[Source, ...]  # what may propose a graph

    @cached_property
    def offered(self) -> frozenset[str]:
        return frozenset(self.features)

    @classmethod
    def from_json(cls, lists: dict[str, Any]) -> "Grammar":
        """Read the `grammar` of a manifest."""
        features, words, screens = (tuple(lists[key]) for key in ("features", "words", "screens"))
        return cls(features, words, screens, lists["signs"], tuple(lists["sources"]))


FORMAT_1 = Grammar.from_json(FORMAT_1_LISTS["grammar"])
