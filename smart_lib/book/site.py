"""Turns executed notebooks and prose pages into the site, with Jupyter Book."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import yaml
from nbformat import NotebookNode

from smart_lib.book.browser import write_page
from smart_lib.book.chapters import BuildFailed, Chapter, find
from smart_lib.book.layout import fold, number_captions
from smart_lib.book.twins import BRANCH, setup_cell, twin
from smart_lib.figures.explorer import write_explorer

COLAB = "https://colab.research.google.com"


def render(root: Path, repository: str, *, test_text: bool) -> Path:
    """Build the site from what has been executed. The old site stays unless the new one builds."""
    source, html = root / "_build" / "source", root / "_build" / "html"
    _stage(root, source, repository)
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    options = ["--all", "--warningiserror", "--keep-going", "--quiet"]
    done = subprocess.run(
        [*command, str(source), *options], capture_output=True, text=True, check=False
    )
    if done.returncode:
        complaints = done.stderr.split("Traceback (most recent call last)")[0] or done.stderr
        raise BuildFailed(f"Jupyter Book could not build the site:\n{complaints}")
    built = source / "_build" / "html"
    write_explorer(built / "explorer", test_text=test_text)
    if (root / "book" / "try").is_dir():
        write_page(root / "book" / "try", built / "book")
    for chapter in find(root / "notebooks"):
        download = built / "notebooks" / f"{chapter.name}.ipynb"
        download.write_text(twin(chapter, repository), encoding="utf-8")
    shutil.rmtree(html, ignore_errors=True)
    return built.rename(html)


def _stage(root: Path, source: Path, repository: str) -> None:
    shutil.rmtree(source, ignore_errors=True)
    shutil.copytree(root / "book", source / "book", ignore=shutil.ignore_patterns("*.py"))
    shutil.copy(root / "_toc.yml", source)
    config = yaml.safe_load((root / "_config.yml").read_text(encoding="utf-8"))
    if repository:
        config["repository"] = {"url": repository, "branch": "main"}
        config["launch_buttons"] = {"colab_url": COLAB}
        config["html"]["use_repository_button"] = True
    (source / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    (source / "notebooks").mkdir()
    for chapter in find(root / "notebooks"):
        notebook = _chapter_page(chapter, repository)
        nbformat.write(notebook, source / "notebooks" / f"{chapter.name}.ipynb")
    for page in find(root / "book"):
        notebook = nbformat.read(page.executed, as_version=4)
        for cell in notebook.cells:
            cell.metadata.tags = ["remove-input"] if cell.cell_type == "code" else []
        nbformat.write(notebook, source / "book" / f"{page.name}.ipynb")


def _chapter_page(chapter: Chapter, repository: str) -> NotebookNode:
    """The executed chapter with its buttons, or if it has not been run only the headings."""
    if chapter.executed.exists():
        notebook: NotebookNode = nbformat.read(chapter.executed, as_version=4)
    else:
        notebook = chapter.read()
        prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        title, *sections = re.findall(r"^#+ .*", prose, re.MULTILINE)  # other pages link to them
        notice = f"This chapter was not run in this build: `smart book --only {chapter.name}`."
        notebook.cells = [nbformat.v4.new_markdown_cell("\n\n".join([title, notice, *sections]))]
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n{_buttons(chapter, repository)}\n{rest}"
    notebook.cells = fold(notebook.cells)
    number_captions(notebook.cells, int(chapter.name.partition("_")[0]))
    notebook.cells.insert(0, setup_cell(repository))
    return notebook


def _buttons(chapter: Chapter, repository: str) -> str:
    colab = "../book/colab.html"  # with no public address, the page that says what to do
    if repository:
        project = repository.removeprefix("https://github.com/")
        colab = f"{COLAB}/github/{project}/blob/{BRANCH}/notebooks/{chapter.name}.ipynb"
    return (
        f'<p class="launch"><a href="{colab}">Run on Colab</a> '
        f'<a href="{chapter.name}.ipynb" download>Download the notebook</a></p>'
    )
