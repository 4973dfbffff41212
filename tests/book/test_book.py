"""Plants each fault that `smart book` must catch, in a small book with the real configuration."""

import json
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

from smart_lib.book import chapters, twins
from smart_lib.book.build import build
from smart_lib.evaluation import records
from tests.browser import chromium, served

ROOT = Path(__file__).parents[2]
REPOSITORY = "https://github.com/OWNER/NAME"
CHAPTER = """\
# %% [markdown]
# # Speed
#
# ```{admonition} The paper's claim
# 汽车的速度 is the velocity of a car.
# ```

# %% tags=["parameters"]
profile = "quick"
question = "x=1"  # papermill misreads a default that holds an equals sign
hours: int = 2

# %%
from smart_lib.book import page
from smart_lib.evaluation import records

page.real_data()
records.check_value(120 / hours, "drive", "speed", tolerance=0.5)

# %%
page.say(f"Drove for {hours} hours under {profile}.")

# %%
page.table([{"Hours": hours}], caption="The drive.")
"""
FRONT = """\
# Front

$x^2$, and [a section of a chapter that is not run](../notebooks/02_broken.ipynb#the-fault).

```{diagram} WAY
From text to answer.
```

```console
$ smart solve TEXT
60
```

```{glossary}
ASP6.6k
  每 means each, and 照这样 at this rate.
```
"""
TOC = "format: jb-book\nroot: book/index\nchapters:\n- glob: notebooks/*\n- file: book/explorer\n"


def small_book(root, patch):
    patch.setenv("SMART_DATA", str(root))
    patch.setenv("SMART_RESULTS", str(root / "results"))
    records.save("drive", values={"speed": 60})
    shutil.copytree(ROOT / "book" / "_static", root / "book" / "_static")
    for name in ("_config.yml", "book/references.bib", "book/explorer.md"):
        shutil.copy(ROOT / name, root / name)
    (root / "_toc.yml").write_text(TOC)
    (root / "book" / "index.md").write_text(FRONT, encoding="utf-8")
    (root / "notebooks").mkdir()
    (root / "notebooks" / "01_speed.py").write_text(CHAPTER, encoding="utf-8")
    (root / "notebooks" / "02_broken.py").write_text(
        "# %% [markdown]\n# # Broken\n# ## The fault\n\n# %%\nraise KeyError('planted')\n"
    )
    return root


@pytest.fixture
def book(tmp_path, monkeypatch):
    return small_book(tmp_path, monkeypatch)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        root = small_book(tmp_path_factory.mktemp("book"), patch)
        return build("cpu", ["speed"], {"hours": "2.01"}, REPOSITORY, root=root)


def test_parameters_and_profile_reach_the_page(site):
    html = (site / "notebooks" / "01_speed.html").read_text(encoding="utf-8")
    assert "Drove for 2.01 hours under cpu." in html
    assert "Drove for {" not in html and "google.colab" not in html
    assert "This page ran on the packaged sample" in html


def test_figures_are_numbered_and_diagrams_drawn(site):
    html = (site / "notebooks" / "01_speed.html").read_text(encoding="utf-8")
    assert "<b>Table 1.1</b> The drive." in html
    assert "<b>Frames</b>" in (site / "book" / "index.html").read_text(encoding="utf-8")


def test_a_chapter_left_out_says_so(site):
    assert "was not run" in (site / "notebooks" / "02_broken.html").read_text(encoding="utf-8")


def test_the_repository_is_stamped_into_buttons_and_setup_cells(site):
    html = (site / "notebooks" / "01_speed.html").read_text(encoding="utf-8")
    assert "colab.research.google.com/github/OWNER/NAME/blob/main/notebooks/01_speed.ipynb" in html
    assert twins.stamped(site.parents[1]) == REPOSITORY == twins.stamped(site)


def test_search_finds_english_and_chinese(site):
    pages = {"velocity": "Speed", "速度": "Speed", "每": "Front", "照这样": "Front"}
    with served(site) as address, chromium() as tab:
        for query, title in (pages | {"ASP6.6k": "ASP6.6k"}).items():
            tab.goto(f"{address}/search.html?q={query}")
            tab.locator("#search-results li:has(.context)", has_text=title).first.wait_for()
        tab.goto(f"{address}/search.html?q=样这照")
        tab.get_by_text("did not match any").wait_for()


def test_a_copy_button_takes_the_command_alone(site):
    with served(site) as address, chromium() as tab:
        tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.goto(f"{address}/book/index.html")
        tab.locator(".highlight-console .copybtn").click()
        assert tab.evaluate("navigator.clipboard.readText()") == "smart solve TEXT"


def test_the_menu_opens_on_a_phone_and_leads_to_the_explorer(site):
    with served(site) as address, chromium(width=390) as tab:
        tab.goto(f"{address}/book/index.html")
        tab.wait_for_selector("mjx-container")  # typeset by the local MathJax
        tab.locator(".primary-toggle:visible").click()
        tab.locator("dialog[open] a", has_text="Explore the predictions").click()
        tab.get_by_text("Open the explorer").click()
        tab.wait_for_url("**/explorer/index.html")
        tab.locator("a[href='../index.html']").click()
        tab.wait_for_url("**/book/index.html")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parameters": {"huors": "2"}}, "'huors'.*hours, profile, question"),
        ({"only": ["2"], "parameters": {"hours": "2"}}, "'hours'"),
        ({"only": ["03"]}, "no chapter '03'.*01_speed"),
        ({"profile": "fast"}, "no profile 'fast'"),
        ({"repository": "https://example.org/a/b"}, "not a repository there"),
    ],
)
def test_misuse_is_refused_before_anything_runs(book, options, message):
    with pytest.raises(ValueError, match=message):
        build(root=book, **options)
    assert not (book / "_build").exists()


def test_a_failing_cell_fails_the_build(book, capsys):
    with pytest.raises(chapters.BuildFailed, match=r"02_broken failed.*KeyError.*planted"):
        build(only=["02_broken"], root=book)
    assert "runs on the sample" in capsys.readouterr().err


def test_drift_fails_the_build(book):
    with pytest.raises(chapters.BuildFailed, match="Drift: speed is 40 now, 60 in the record"):
        build(only=["1"], parameters={"hours": "3"}, root=book)


def test_a_broken_link_fails_the_build_and_keeps_the_old_site(book):
    old = book / "_build" / "html" / "index.html"
    old.parent.mkdir(parents=True)
    old.write_text("old")
    (book / "book" / "index.md").write_text("# Front\n\n[gone](nowhere.md)\n")
    (book / "notebooks" / "03_prose.py").write_text("# %% [markdown]\n# # Prose\n")
    with pytest.raises(chapters.BuildFailed, match="nowhere"):
        build(only=["prose"], root=book)
    assert old.read_text() == "old"


def test_the_committed_twins_are_in_step():
    stale = [path.name for path in twins.stale(ROOT, twins.stamped(ROOT))]
    assert not stale, "run `make notebooks`"
    assert all(path.with_suffix(".py").exists() for path in ROOT.glob("notebooks/*.ipynb"))


def test_a_twin_follows_its_chapter(book):
    assert len(twins.update(book, "")) == 2
    assert twins.update(book, "") == []
    (book / "notebooks" / "01_speed.py").write_text(CHAPTER + "hours\n", encoding="utf-8")
    [(path, text)] = twins.stale(book, "").items()
    cells = json.loads(text)["cells"]
    assert path.name == "01_speed.ipynb"
    assert "> **The paper's claim**\n" in cells[1]["source"]
    assert not any(cell.get("outputs") for cell in cells)


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:OWNER/NAME.git", REPOSITORY),
        ("https://token@github.com/OWNER/NAME/", REPOSITORY),
        ("https://example.org/OWNER/NAME.git", ""),
    ],
)
def test_the_repository_defaults_to_a_github_remote(tmp_path, remote, address):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    subprocess.run(["git", "-C", tmp_path, "remote", "add", "origin", remote], check=True)
    assert twins.choose_repository(tmp_path, None) == address


@pytest.fixture
def set_up(monkeypatch, tmp_path):
    """Run the setup cell where the project is not installed, and return what it asks of pip."""

    def run(repository, *, colab=True):
        commands = []
        done = types.SimpleNamespace(returncode=0)
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            patch.setattr("importlib.util.find_spec", lambda name: None)
            patch.setattr(subprocess, "run", lambda command, **_: commands.extend(command) or done)
            if colab:
                patch.setitem(sys.modules, "google.colab", types.ModuleType("colab"))
            exec(twins.setup_cell(repository).source, {})  # noqa: S102
        return commands

    return run


def test_the_setup_cell_does_nothing_outside_colab(set_up):
    assert set_up(REPOSITORY, colab=False) == []


def test_the_setup_cell_installs_from_the_repository_and_holds_torch_and_numpy(set_up):
    *_, project, torch, numpy = set_up(REPOSITORY)
    assert project == f"smart-lib[notebooks] @ git+{REPOSITORY}"
    assert torch.startswith("torch==") and numpy.startswith("numpy==")


def test_the_setup_cell_needs_a_wheel_when_there_is_no_repository(set_up, tmp_path):
    with pytest.raises(RuntimeError, match="pip wheel"):
        set_up("")
    wheel = tmp_path / "smart_lib-0.1.0-py3-none-any.whl"
    wheel.touch()
    assert f"smart-lib[notebooks] @ {wheel.as_uri()}" in set_up("")
