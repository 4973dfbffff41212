"""How an executed chapter is laid out on its page: plumbing is folded, and figures are numbered."""

import ast
import re
from collections import Counter
from collections.abc import Iterable

from nbformat import NotebookNode

FOLDED, REMOVED = "hide-input", "remove-input"
PROSE = {"page.say", "page.source", "page.checked"}
_AROUND = (ast.If, ast.For)  # these are judged by what they hold


def fold(cells: Iterable[NotebookNode]) -> list[NotebookNode]:
    """Tag each cell's code as open, folded or removed. Neighbouring folds become one."""
    laid: list[NotebookNode] = []
    for cell in cells:
        if cell.cell_type == "code":
            cell.metadata.tags = _tags(cell.source, cell.metadata.get("tags", []))
            if laid and _is_folded(cell) and _is_folded(laid[-1]):
                before = laid.pop()
                cell.source = f"{before.source}\n\n{cell.source}"
                cell.outputs = [*before.outputs, *cell.outputs]
        laid.append(cell)
    return laid


def number_captions(cells: Iterable[NotebookNode], chapter: int) -> None:
    """Put "Figure 3.1" or "Table 3.1" in front of each caption that `page` wrote."""
    counts = Counter[str]()

    def numbered(caption: re.Match[str]) -> str:
        counts[kind := caption[1]] += 1
        return f"<figcaption><b>{kind} {chapter}.{counts[kind]}</b> "

    for cell in cells:
        for output in cell.get("outputs", ()):
            if html := output.get("data", {}).get("text/html"):
                output.data["text/html"] = re.sub(r'<figcaption data-kind="(\w+)">', numbered, html)


def _is_folded(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and FOLDED in cell.metadata.tags


def _tags(code: str, given: list[str]) -> list[str]:
    """Remove the code of a cell that only writes prose, and fold one that only imports or shows.

    >>> [_tags(code, []) for code in ("if real: page.say('a')", "page.table(rows)", "n = 3")]
    [['remove-input'], ['hide-input'], []]
    """
    if {"parameters", "injected-parameters"} & set(given):
        return [FOLDED]
    statements = {
        "import"
        if isinstance(node, ast.Import | ast.ImportFrom)
        else ast.unparse(node).split("(")[0]
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.stmt) and not isinstance(node, _AROUND)
    }
    if statements <= PROSE:
        return [REMOVED]
    plumbing = all(one == "import" or one.startswith("page.") for one in statements)
    return [FOLDED] if plumbing else given
