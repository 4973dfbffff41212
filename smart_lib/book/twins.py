"""The .ipynb beside each chapter, which is the file that Colab opens from GitHub.

A twin is its chapter with no outputs, a setup cell in front, and plain Markdown in place of MyST.
Run this module to regenerate them all.
"""

import re
import subprocess
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from smart_lib.book.chapters import Chapter, find

GITHUB = re.compile(
    r"(?:https://(?:[^@/]+@)?|ssh://git@|git@)github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)
ADMONITION = re.compile(r"^```\{(\w+)\} *(.*)\n(?::.*\n)*((?s:.*?))\n```$", re.MULTILINE)
SETUP = """\
# On Colab, install the project. Colab's own torch and numpy stay as they are.
import importlib.metadata
import importlib.util
import subprocess
import sys
from pathlib import Path

REPOSITORY = "{repository}"  # stamped by `smart book --repository URL`

if "google.colab" in sys.modules and not importlib.util.find_spec("smart_lib"):
    wheels = sorted(Path.cwd().glob("smart_lib-*.whl"))
    if not wheels and not REPOSITORY:
        raise RuntimeError(
            "Run `pip wheel --no-deps .` in a checkout of the project, upload the "
            "smart_lib-*.whl that it makes to Colab's Files pane, and run this cell again."
        )
    origin = wheels[-1].as_uri() if wheels else "git+" + REPOSITORY
    keep = [name + "==" + importlib.metadata.version(name) for name in ("torch", "numpy")]
    install = [sys.executable, "-m", "pip", "install", "--quiet"]
    done = subprocess.run(
        [*install, "smart-lib[notebooks] @ " + origin, *keep], capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError("pip could not install the project:\\n" + done.stderr)
    importlib.invalidate_caches()"""


def github_address(url: str) -> str | None:
    """The web address of a GitHub repository, without any credentials; None for other hosts.

    >>> github_address("git@github.com:OWNER/NAME.git")
    'https://github.com/OWNER/NAME'
    """
    match = GITHUB.fullmatch(url.strip())
    return f"https://github.com/{match[1]}" if match else None


def choose_repository(root: Path, given: str | None) -> str:
    """The address given, else the git remote if it is on GitHub, else the one stamped before."""
    if given is None:
        return github_address(_remote(root)) or stamped(root)
    if address := github_address(given):
        return address
    raise ValueError(
        f"Colab opens notebooks from GitHub, and {given!r} is not a repository there. "
        "Give it as https://github.com/OWNER/NAME."
    )


def stamped(root: Path) -> str:
    """The repository that the twins install from, or "" if they have none."""
    for path in sorted((root / "notebooks").glob("*.ipynb")):
        if match := re.search(r'REPOSITORY = \\"(.*?)\\"', path.read_text(encoding="utf-8")):
            return match[1]
    return ""


def setup_cell(repository: str) -> NotebookNode:
    cell: NotebookNode = nbformat.v4.new_code_cell(SETUP.format(repository=repository))
    cell.metadata.tags = ["remove-cell"]
    return cell


def twin(chapter: Chapter, repository: str) -> str:
    """The text of the chapter's .ipynb. Cell ids count up, so that it is the same every time."""
    cells = [setup_cell(repository), *chapter.read().cells]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
        if cell.cell_type == "markdown":
            cell.source = ADMONITION.sub(_quotation, cell.source)
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=chapter.read().metadata)
    return f"{nbformat.writes(notebook)}\n"


def stale(root: Path, repository: str) -> dict[Path, str]:
    """The twins that are missing or out of step, each with the text that it should have."""
    wanted = {c.path.with_suffix(".ipynb"): twin(c, repository) for c in find(root / "notebooks")}
    return {
        path: text
        for path, text in wanted.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }


def update(root: Path, repository: str) -> list[Path]:
    """Write the stale twins, and say which they were."""
    changes = stale(root, repository)
    for path, text in changes.items():
        path.write_text(text, encoding="utf-8", newline="\n")
    return list(changes)


def _quotation(match: re.Match[str]) -> str:
    kind, title, body = match.groups()
    lines = [f"**{title or kind.title()}**", "", *body.splitlines()]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def _remote(root: Path) -> str:
    command = ["git", "-C", str(root), "remote", "get-url", "origin"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    except FileNotFoundError:  # a downloaded archive builds without git
        return ""


if __name__ == "__main__":
    for written in update(Path(), stamped(Path())):
        print(f"Wrote {written}")
