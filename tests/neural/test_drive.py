import pytest
from torch import nn

from smart_lib.neural import drive
from smart_lib.neural.fitting import Schedule, fit


def test_a_folder_on_a_drive_that_is_not_mounted_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(drive, "MOUNT", tmp_path / "drive")
    drive.check_mounted(tmp_path / "runs")
    with pytest.raises(ValueError, match=r"not mounted.*drive\.mount"):
        file = tmp_path / "drive" / "MyDrive" / "fit.safetensors"
        fit(nn.Linear(1, 1), [0], pytest.fail, Schedule(1, 1, 0.1), checkpoint=file)
    assert not (tmp_path / "drive").exists()


def test_a_replaced_checkpoint_reaches_the_trash_empty(tmp_path):
    checkpoint, trash = tmp_path / "fit.safetensors", tmp_path / "trash"
    checkpoint.write_text("old")
    trash.hardlink_to(checkpoint)
    drive.successor(checkpoint).write_text("new")
    for _ in range(2):
        drive.promote(checkpoint)
    assert (checkpoint.read_text(), trash.read_text()) == ("new", "")
