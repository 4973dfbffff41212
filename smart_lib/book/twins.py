"""The .ipynb beside each chapter, which is what Colab opens.

A twin is its chapter with no outputs, a setup cell in front, and plain Markdown in place of MyST.
A file cannot name the commit that holds it, so the committed twins install the newest code. Those
in the built site install the commit that they were built from, and the workflow puts them on the
branch `BRANCH`, where the buttons lead. Run this module to regenerate the committed ones.
"""

import re
import subprocess
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from pybtex.database import parse_file

from smart_lib.book.chapters import Chapter, find

BRANCH = "colab"
GITHUB = re.compile(
    r"(?:https://(?:[^@/]+@)?|ssh://git@|git@)github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)
ADMONITION = re.compile(r"^```\{(\w+)\} *(.*)\n(?::.*\n)*((?s:.*?))\n```$", re.MULTILINE)
ROLE = re.compile(r"\{([\w:]+)\}`([^`]*?)(?: *<[^`<>]*>)?`")
GPU = {"accelerator": "GPU", "colab": {"gpuType": "T4"}}
SETUP = """\
# On Colab, install the project. Colab's own torch and numpy stay as they are.
import importlib.metadata
import importlib.util
import subprocess
import sys
from pathlib import Path

REPOSITORY = "{repository}"  # stamped by `smart book --repository URL`
COMMIT = "{commit}"  # the one that this notebook was built from; if empty, the newest

if "google.colab" in sys.modules and not importlib.util.find_spec("smart_lib"):
    wheels = sorted(Path.cwd().glob("smart_lib-*.whl"))
    if not wheels and not REPOSITORY:
        raise RuntimeError(
            "Run `pip wheel --no-deps .` in a checkout of the project, upload the "
            "smart_lib-*.whl that it makes to Colab's Files pane, and run this cell again."
        )
    origin = wheels[-1].as_uri() if wheels else ("git+" + REPOSITORY + "@" + COMMIT).rstrip("@")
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
        return github_address(_git(root, "remote", "get-url", "origin")) or stamped(root)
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


def setup_cell(repository: str, commit: str = "") -> NotebookNode:
    source = SETUP.format(repository=repository, commit=commit)
    cell: NotebookNode = nbformat.v4.new_code_cell(source)
    cell.metadata.tags = ["remove-cell"]
    return cell


def twin(chapter: Chapter, repository: str, *, pinned: bool = True) -> str:
    """The text of the chapter's .ipynb. Cell ids count up, so that it is the same every time."""
    root, source = chapter.path.parents[1], chapter.read()
    commit = _git(root, "rev-parse", "--verify", "HEAD") if pinned else ""
    cells = [setup_cell(repository, commit), *source.cells]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata.tags} if "tags" in cell.metadata else {}
        if cell.cell_type == "markdown":
            cell.source = ROLE.sub(partial(_plain, root), ADMONITION.sub(_quotation, cell.source))
    trains = "checkpoints" in chapter.parameters()
    notebook = nbformat.v4.new_notebook(
        cells=cells, metadata=source.metadata | (GPU if trains else {})
    )
    return f"{nbformat.writes(notebook)}\n"


def stale(root: Path, repository: str) -> dict[Path, str]:
    """The twins that are missing or out of step, each with the text that it should have."""
    wanted = {
        c.path.with_suffix(".ipynb"): twin(c, repository, pinned=False)
        for c in find(root / "notebooks")
    }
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


def _plain(root: Path, match: re.Match[str]) -> str:
    """What a MyST role shows: a citation's authors and year, or else its own words."""
    role, words = match.groups()
    if not role.startswith("cite"):
        return words
    entries, cited = parse_file(root / "book" / "references.bib").entries, []
    for key in map(str.strip, words.split(",")):
        if (entry := entries.get(key)) is None:
            raise ValueError(f"A chapter cites {key!r}. Add it to book/references.bib.")
        names = [" ".join(person.last_names).strip("{}") for person in entry.persons["author"]]
        who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
        year = entry.fields["year"]
        cited.append(f"{who} ({year})" if role == "cite:t" else f"{who} {year}")
    return "; ".join(cited) if role == "cite:t" else f"({'; '.join(cited)})"


def _git(root: Path, *arguments: str) -> str:
    """What git prints, or nothing: a downloaded archive builds with no repository and no git."""
    try:
        done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, text=True)
    except FileNotFoundError:
        return ""
    return done.stdout.strip()


if __name__ == "__main__":
    for written in update(Path(), stamped(Path())):
        print(f"Wrote {written}")
