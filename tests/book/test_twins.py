"""What Colab gets: the commit, the GPU and plain citations."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from smart_lib.book import twins
from smart_lib.book.chapters import Chapter, find

ROOT = Path(__file__).parents[2]
REPOSITORY = "https://github.com/OWNER/NAME"
CHAPTER = """\
# %% [markdown]
# After {cite:t}`jie2022deductive`, on Math23K {cite:p}`wang2017math23k`: see {ref}`this <there>`.

# %% tags=["parameters"]
checkpoints = None
"""


@pytest.fixture
def chapter(tmp_path):
    for folder in ("book", "notebooks"):
        (tmp_path / folder).mkdir()
    shutil.copy(ROOT / "book" / "references.bib", tmp_path / "book")
    (tmp_path / "notebooks" / "01_train.py").write_text(CHAPTER)
    return Chapter(tmp_path / "notebooks" / "01_train.py")


def test_a_built_notebook_names_its_commit_and_a_committed_one_does_not(chapter, tmp_path):
    git = ["git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email="]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Begin"], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    assert f'COMMIT = \\"{commit}\\"' in twins.twin(chapter, REPOSITORY)
    (committed,) = twins.stale(tmp_path, REPOSITORY).values()
    assert 'COMMIT = \\"\\"' in committed


def test_only_a_chapter_that_trains_asks_for_a_gpu(chapter):
    assert json.loads(twins.twin(chapter, ""))["metadata"]["accelerator"] == "GPU"
    chapter.path.write_text(CHAPTER.replace("checkpoints", "limit"))
    assert "accelerator" not in json.loads(twins.twin(chapter, ""))["metadata"]


def test_citations_are_spelt_out(chapter):
    (prose,) = json.loads(twins.twin(chapter, ""))["cells"][1]["source"]
    assert prose == "After Jie et al. (2022), on Math23K (Wang et al. 2017): see this."


def test_no_chapter_leaves_myst_in_its_notebook():
    for chapter in find(ROOT / "notebooks"):
        cells = json.loads(twins.twin(chapter, "", pinned=False))["cells"]
        prose = "".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        assert not any(mark in prose for mark in ("{cite", "```{", ":::{")), chapter.name
