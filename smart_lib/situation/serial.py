"""Graphs as JSON. Numbers travel as strings such as "3/20", so they stay exact."""

import re
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from smart_lib.situation.graph import Given, Goal, Graph, Node, Relation, Span, Term

_EXACT = re.compile(r"-?\d{1,1000}(/0*[1-9]\d{0,1000})?")


def read_exact(text: str) -> Fraction:
    """Read an integer or a fraction. `Fraction` alone would hang on "1e999999999"."""
    if not isinstance(text, str) or not _EXACT.fullmatch(text):
        raise ValueError(f"Expected an exact number such as '3/20', not {text!r:.40}.")
    return Fraction(text)


def read_span(span: list[int] | None) -> Span | None:
    """Read a pair of offsets, or null."""
    return None if span is None else (span[0], span[1])


def graph_to_json(graph: Graph) -> dict[str, Any]:
    """The graph as plain data. Each relation also carries its `predicate`, for readers."""
    data: dict[str, Any] = _plain(graph)
    for relation, entry in zip(graph.relations, data["relations"], strict=True):
        entry["predicate"] = str(relation)
    return data


def graph_from_json(data: dict[str, Any]) -> Graph:
    """Read what `graph_to_json` wrote. Raises `ValueError` for anything else."""
    try:
        return Graph(
            data["text"],
            tuple(_build(Node, node) for node in data["nodes"]),
            tuple(_build(Relation, relation) for relation in data["relations"]),
            _build(Goal, data["goal"]),
        )
    except (KeyError, TypeError, IndexError) as error:
        raise ValueError(f"This is not a whole graph: {error!r}") from error


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Fraction) else value


def _build(kind: Any, data: dict[str, Any]) -> Any:
    return kind(**{field.name: _read(field.name, data[field.name]) for field in fields(kind)})


def _read(name: str, value: Any) -> Any:
    match name:
        case "value" | "factor" | "offset":
            return read_exact(value)
        case "lhs" | "ref" | "base" | "term" | "minus" | "over":
            return value and _build(Term, value)
        case "given":
            return tuple(_build(Given, given) for given in value)
        case "nodes":
            return tuple(value)
        case "span":
            return read_span(value)
    return value
