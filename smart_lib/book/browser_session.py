"""What `try.html` runs in Pyodide: the usual solver, with a network that has to be awaited.

A browser's ONNX Runtime is asynchronous, and the solver is not. So a solve stops where it needs
the network, and starts again once the outputs are there. Rankings are kept, so no search is
made twice.
"""

import json
from collections.abc import Awaitable, Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import smart_lib.situation.elimination  # noqa: F401 (now, so that no answer waits for SymPy)
from smart_lib.figures.drawing import unstyled_html
from smart_lib.parsing.ranking import Model, Ranking
from smart_lib.result import Result
from smart_lib.small.model import Feeds, load
from smart_lib.solver import Solver
from smart_lib.text.limits import MAX_CHARACTERS
from smart_lib.text.passage import Passage
from smart_lib.tutor.marking import Mark, mark

Network = Callable[[Feeds], Awaitable[Sequence[NDArray[Any]]]]
_VERDICTS = {
    "right": "✓ 正确 Right",
    "wrong": "✗ 有错 Wrong",
    "incomplete": "未完成 Incomplete",
    "unsure": "无法判断 Unsure",
}


class _Waiting(Exception):
    """The network has yet to see the inputs that this holds."""


class Session:
    """The model in `folder`, with `network` to run its graph. It solves one text at a time."""

    def __init__(self, folder: str | Path, network: Network) -> None:
        self._network = network
        self._outputs: list[Sequence[NDArray[Any]]] = []
        self._rankings: dict[tuple[Passage, int], Ranking] = {}
        self._model: Model = load(Path(folder), self._run)
        self.threshold, self.grammar = self._model.threshold, self._model.grammar

    async def solve(self, text: str) -> Result:
        """The result that `Solver.solve` gives."""
        self._outputs, self._rankings = [], {}
        while True:
            try:
                return Solver("small", self).solve(text)
            except _Waiting as waiting:
                self._outputs.append(await self._network(*waiting.args))

    async def reply(self, text: str, working: str | None = None) -> str:
        """HTML: the solution, or else the mark for a `working`."""
        result = await self.solve(text)
        return unstyled_html(result) if working is None else _marked(mark(result, working), working)

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        for passage in passages:
            if (passage, top) not in self._rankings:
                (self._rankings[passage, top],) = self._model.rank([passage], top)
        return [self._rankings[passage, top] for passage in passages]

    def _run(self, feeds: Feeds) -> Sequence[NDArray[Any]]:
        if not self._outputs:
            raise _Waiting(feeds)
        return self._outputs.pop()


def in_javascript(run: Callable[[str, list[bytes]], Awaitable[Any]]) -> Network:
    """The network that `worker.js` runs. Tensors cross as their types, shapes and bytes."""

    async def network(feeds: Feeds) -> list[NDArray[Any]]:
        heads = [(name, array.dtype.name, array.shape) for name, array in feeds.items()]
        tensors = await run(json.dumps(heads), [array.tobytes() for array in feeds.values()])
        return [np.frombuffer(t.data.to_bytes(), t.type).reshape(list(t.dims)) for t in tensors]

    return network


def _marked(found: Mark, working: str) -> str:
    lines = working[:MAX_CHARACTERS].replace("\\n", "\n").splitlines()
    items = (
        f"<li><mark>{escape(line)}</mark></li>" if n == found.line else f"<li>{escape(line)}</li>"
        for n, line in enumerate(lines, 1)
    )
    hint = f"<p><b>提示 Hint:</b> {escape(found.hint)}</p>" if found.hint else ""
    return (
        f'<div class="marked {found.verdict}" lang="zh-Hans"><h2>{_VERDICTS[found.verdict]}</h2>'
        f"<ol>{''.join(items)}</ol><p>{escape(found.reason)}</p>{hint}</div>"
    )
