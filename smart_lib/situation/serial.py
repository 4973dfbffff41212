"""Graphs as JSON. Numbers travel as strings such as "3/20", so they stay exact."""

import re
from fractions import Fraction
from typing import Any, TypeVar

from cattrs import BaseValidationError, transform_error
from cattrs.preconf.json import make_converter
from cattrs.v import format_exception

from smart_lib.situation.graph import Constant, Expression, Graph, Operation, Operator, Span, Term

Kind = TypeVar("Kind")
_EXACT = re.compile(r"-?\d{1,1000}(/0*[1-9]\d{0,1000})?")


def read_exact(text: str) -> Fraction:
    """Read an integer or a fraction. `Fraction` alone would hang on "1e999999999"."""
    if not isinstance(text, str) or not _EXACT.fullmatch(text):
        raise ValueError(f"Expected an exact number such as '3/20', not {text!r:.40}.")
    return Fraction(text)


def _text(value: object, _: type) -> str:
    """cattrs alone would make "None" of a null."""
    if not isinstance(value, str):
        raise TypeError(f"Expected text, not {value!r:.40}.")
    return value


JSON = make_converter(unstruct_collection_overrides={tuple: list})
JSON.register_unstructure_hook(Fraction, str)
JSON.register_unstructure_hook_func(lambda kind: kind == Span, list)
JSON.register_structure_hook(Fraction, lambda text, _: read_exact(text))
JSON.register_structure_hook(str, _text)


def _write_expression(expression: Expression) -> Any:
    if not isinstance(expression, Operation):
        return JSON.unstructure(expression)
    arguments = [_write_expression(argument) for argument in expression.arguments]
    return {"operator": expression.operator, "arguments": arguments}


def _read_expression(data: Any, _: object = None) -> Expression:
    if "operator" not in data:
        return JSON.structure(data, Constant) if "value" in data else JSON.structure(data, Term)
    operator: Operator = JSON.structure(data["operator"], Operator)  # type: ignore[arg-type]
    return Operation(operator, tuple(map(_read_expression, data["arguments"])))


JSON.register_unstructure_hook_func(lambda kind: kind == Expression, _write_expression)
JSON.register_structure_hook_func(lambda kind: kind == Expression, _read_expression)
_read_graph = JSON.get_structure_hook(Graph, cache_result=False)
_write_graph = JSON.get_unstructure_hook(Graph, cache_result=False)


@JSON.register_unstructure_hook
def graph_to_json(graph: Graph) -> dict[str, Any]:
    """The graph as plain data. Each relation also carries its `predicate`, for readers."""
    data: dict[str, Any] = _write_graph(graph)
    for relation, entry in zip(graph.relations, data["relations"], strict=True):
        entry["predicate"] = str(relation)
    data["goals"] = [*data.pop("earlier"), data["goal"]]
    return data


@JSON.register_structure_hook
def _graph(data: Any, _: type) -> Graph:
    graph: Graph = _read_graph(data | {"earlier": data.get("goals", [])[:-1]}, Graph)
    return graph


def from_json(data: object, kind: type[Kind]) -> Kind:
    """Read a dataclass from plain data. Raises `ValueError` for anything that is not one."""
    try:
        return JSON.structure(data, kind)
    except BaseValidationError as error:
        fault = transform_error(error, format_exception=_fault)[0]
        raise ValueError(f"This is not a whole {kind.__name__.lower()}: {fault}.") from error


def _fault(error: BaseException, kind: type | None) -> str:
    return str(error) if kind is Fraction else format_exception(error, kind)
