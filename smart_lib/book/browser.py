"""Builds `try.html`, the page on which `small` runs in the reader's browser.

Its sources are in `book/try`. The Python that it runs is `browser_session`.
"""

import json
import shutil
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile

from smart_lib.book import browser_packages as packages
from smart_lib.data.downloads import Damaged, Unavailable
from smart_lib.figures.drawing import stylesheet
from smart_lib.neural.manifests import MANIFEST, folder_of
from smart_lib.small.model import GRAPH

_LIBRARY = Path(__file__).parents[1]
_HAN = range(ord("一"), ord("鿿") + 1)


def write_page(sources: Path, folder: Path, model: str | Path = "small") -> Path:
    """Write `try.html` in `folder`, and the files that it loads in `try` beside it.

    If a package cannot be fetched, the page is still written, and says so.
    """
    files, missing, size = folder / "try", "", 0
    files.mkdir(parents=True, exist_ok=True)
    for name in ("page.js", "page.css", "worker.js"):
        shutil.copy(sources / name, files)
    (files / "drawing.css").write_text(stylesheet(), encoding="utf-8")
    try:
        loaded = [Path(shutil.copy(file, files / name)) for name, file in _fetched(sources, model)]
    except (Unavailable, Damaged) as error:
        missing = f"This copy of the book was built without its solver. {error}"
        print(f"try.html: {missing}", file=sys.stderr)
    else:
        loaded.append(_write_library(files / "library.zip", sources, folder_of(model)))
        size = sum(file.stat().st_size for file in loaded if file.suffix != ".mjs")
    template = Template((sources / "page.html").read_text(encoding="utf-8"))
    page = folder / "try.html"
    page.write_text(template.substitute(missing=escape(missing), size=size), encoding="utf-8")
    return page


def _fetched(sources: Path, model: str | Path) -> Iterator[tuple[str, Path]]:
    """The files that the page loads as they are, with the names that it knows them by."""
    if not (graph := folder_of(model) / GRAPH).exists():
        raise Unavailable(f"The model {Path(model).name} is missing.")
    yield GRAPH, graph
    for package in (packages.PYODIDE, packages.ONNX_RUNTIME):
        yield from ((file.name, file) for file in packages.fetch(package).iterdir())
    yield "packages.zip", packages.wheels(sources / "requirements.txt", sources / "compile.mjs")


def _write_library(path: Path, sources: Path, model: Path) -> Path:
    """Our own Python, with the model's manifest and a stand-in for OpenCC."""
    from opencc import OpenCC

    convert = OpenCC("t2s").convert
    simplified = {old: new for old in map(chr, _HAN) if (new := convert(old)) != old}
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for pattern in ("**/*.py", "figures/assets/*", "weights/*.json"):
            for file in sorted(_LIBRARY.glob(pattern)):
                archive.write(file, file.relative_to(_LIBRARY.parent))
        archive.write(model / MANIFEST, f"model/{MANIFEST}")
        archive.write(sources / "opencc.py", "opencc.py")
        archive.writestr("t2s.json", json.dumps(simplified))
    return path
