import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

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


def test_a_wheel_works_away_from_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    environment = os.environ | {"PYTHONPATH": str(site)}
    printed = subprocess.check_output([sys.executable, "-c", PROBE], cwd=tmp_path, env=environment)
    file, *found = json.loads(printed)
    assert Path(file).is_relative_to(site)
    assert found == ["60", True, 160, sorted(path.stem for path in ROOT.glob("results/*.json"))]
    for weights in ROOT.glob("smart_lib/weights/*/*"):
        assert (site / weights.relative_to(ROOT)).read_bytes() == weights.read_bytes()
