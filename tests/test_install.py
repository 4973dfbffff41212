import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
PROBE = """
import json, smart_lib
from smart_lib.data import splits
from smart_lib.evaluation import records
result = smart_lib.solve("每盒彩笔15元，买4盒要多少元？", model="rules")
print(json.dumps([smart_lib.__file__, result.display, "<style" in result._repr_html_(),
                  len(splits.load("sample")), [records.load(n).name for n in records.names()]]))
"""
# It fails if anything opens a socket, and says which heavy libraries were imported.
SMALL = """
import json, sys
def offline(event, _):
    assert not event.startswith("socket."), event
sys.addaudithook(offline)
import smart_lib
result = smart_lib.solve("一根绳子长90米，用去30米，剩下的平均分成5段，每段长多少米？", "small")
heavy = {"torch", "transformers", "huggingface_hub", "onnx", "jieba"} & sys.modules.keys()
print(json.dumps([smart_lib.__file__, result.display, sorted(heavy)]))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, unpacked."""
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def printed_by(probe, site, home):
    """What a script prints when it runs on the wheel, with every cache empty."""
    caches = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"), str(home))
    environment = os.environ | caches | {"PYTHONPATH": str(site), "SMART_ENCODER": ""}
    printed = subprocess.check_output([sys.executable, "-c", probe], cwd=home, env=environment)
    file, *found = json.loads(printed)
    assert Path(file).is_relative_to(site)
    return found


def test_a_wheel_works_away_from_the_checkout(site, tmp_path):
    recorded = sorted(path.stem for path in ROOT.glob("results/*.json"))
    assert printed_by(PROBE, site, tmp_path) == ["60", True, 160, recorded]
    for weights in ROOT.glob("smart_lib/weights/*/*"):
        assert (site / weights.relative_to(ROOT)).read_bytes() == weights.read_bytes()


def test_small_solves_from_the_wheel_with_no_torch_no_cache_and_no_network(site, tmp_path):
    assert printed_by(SMALL, site, tmp_path) == ["12", []]
    assert not list(tmp_path.iterdir())
