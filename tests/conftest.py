"""Keeps every test off the network, and skips those that need data that is not here."""

import os
from pathlib import Path

import pytest

from smart_lib.data import splits


@pytest.fixture(autouse=True, scope="session")
def no_downloads(tmp_path_factory):
    """Point the data downloads at an empty folder, for subprocesses too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SMART_DATA_URL", tmp_path_factory.mktemp("mirror").as_uri())
        if folder := os.environ.get("SMART_DATA"):
            patch.setenv("SMART_DATA", str(Path(folder).resolve()))  # tests change directory
        yield


@pytest.fixture(scope="session")
def real_data(no_downloads):
    """`splits.load`, for a test that needs public data."""

    def load(name):
        if not splits.available(name):
            pytest.skip(f"the data of {name} is not here: run `make data`, or set SMART_DATA")
        return splits.load(name)

    return load
