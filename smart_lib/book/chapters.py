"""Finds the chapters, checks their parameters and runs them with papermill."""

import ast
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import jupytext
import papermill
from nbformat import NotebookNode
from traitlets.config import Config

# Progress bars would end up on the page.
QUIET = {"TQDM_DISABLE": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
KERNEL = Config({"KernelManager": {"transport_encryption": "auto"}})  # or every start warns


class BuildFailed(RuntimeError):
    """A cell failed, a figure drifted, or Sphinx gave a warning."""


@dataclass(frozen=True, slots=True)
class Chapter:
    """A jupytext percent notebook: one of notebooks/, or a generated page of book/."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def executed(self) -> Path:
        """Where the notebook lies, with its outputs, once it has run to the end."""
        return self.path.parents[1] / "_build" / "executed" / f"{self.name}.ipynb"

    def read(self) -> NotebookNode:
        notebook: NotebookNode = jupytext.read(self.path, fmt="py:percent")
        kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
        notebook.metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
        return notebook

    def parameters(self) -> set[str]:
        """The names that the parameters cell assigns. papermill itself only warns of others."""
        cells = [c for c in self.read().cells if "parameters" in c.metadata.get("tags", ())]
        return {
            node.id
            for cell in cells
            for node in ast.walk(ast.parse(cell.source))
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }

    def run(self, parameters: Mapping[str, object]) -> None:
        """Execute every cell, with those of `parameters` that this chapter has."""
        os.environ.update(QUIET)
        self.executed.parent.mkdir(parents=True, exist_ok=True)
        self.executed.unlink(missing_ok=True)
        partial = self.executed.with_suffix(".partial.ipynb")
        jupytext.write(self.read(), partial)
        own = {name: parameters[name] for name in sorted(self.parameters() & set(parameters))}
        try:
            papermill.execute_notebook(
                partial, partial, own, progress_bar=False, cwd=self.path.parents[1], config=KERNEL
            )
        except papermill.PapermillExecutionError as error:
            raise BuildFailed(
                f"{self.name} failed in cell {error.exec_count}: {error.ename}: {error.evalue}\n"
                f"The notebook so far, with the traceback, is {partial}"
            ) from None
        partial.replace(self.executed)


def find(folder: Path) -> list[Chapter]:
    return [Chapter(path) for path in sorted(folder.glob("*.py"))]


def choose(chapters: Sequence[Chapter], names: Sequence[str]) -> list[Chapter]:
    """The chapters that `names` mean: 07_ner may be given as 07_ner.py, 07, 7 or ner."""
    chosen = set()
    for name in names:
        stem = Path(name).stem.zfill(2)
        matches = [c for c in chapters if stem in (c.name, *c.name.split("_", 1))]
        if not matches:
            known = ", ".join(chapter.name for chapter in chapters)
            raise ValueError(f"There is no chapter {name!r}. Choose from: {known}.")
        chosen.update(matches)
    return [chapter for chapter in chapters if chapter in chosen]


def check_parameters(chapters: Sequence[Chapter], names: Sequence[str]) -> None:
    known = {name for chapter in chapters for name in chapter.parameters()}
    for name in names:
        if name not in known:
            raise ValueError(
                f"No chapter to be run has a parameter {name!r}. "
                f"They have: {', '.join(sorted(known)) or 'none'}."
            )


def read_value(text: str) -> object:
    """Read a parameter from the command line: a Python literal if it is one, else the text.

    >>> [read_value(text) for text in ("50", "None", "0.5", "my.csv", "3+4=?")]
    [50, None, 0.5, 'my.csv', '3+4=?']
    """
    try:
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    except (ValueError, SyntaxError):
        return text
