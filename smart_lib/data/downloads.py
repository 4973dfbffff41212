"""The public data sets, from pinned commits or a local folder, always checked.

`SMART_DATA` names a folder that holds them; nothing is then downloaded. Otherwise they are
fetched once into `SMART_CACHE` (by default the user's cache folder), from GitHub or from the
mirror in `SMART_DATA_URL`.
"""

import hashlib
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from smart_lib.files.atomic import replacing

HOST = "https://raw.githubusercontent.com"
STALL_SECONDS = 15.0
TOTAL_SECONDS = 600.0
MAX_BYTES = 100_000_000

_SMART = "evelinehong/SMART/72c1c74e9c0c673745afcd969c541429b130e6f2"
_TOOLKIT = "LYH-YF/MWPToolkit/0993beb336c286a0f974d58834e932cf65e32249"
_CONTEST = "MathWordProblem/mwp_pytorch/f6785b0353109b446fbeaac98b0902255b9142ff"
_NS = "QinJinghui/NS-Solver/e3a8dd9bbbbba3f51e5bca8f19db33902d577526"
_DIVERSE = "zhouzihao501/DiverseMWP/d90d9162d56a9edae602713a4682173112fadd9d"
_DEEPSEEK = "deepseek-ai/DeepSeek-Math/b8b0f8ce093d80bf8e9a641e44142f06d092c305"
_INTER = "yangzhch6/InterMWP/b57dc6b89c735b1fb542704946540dc15af343b3"
_UD = "UniversalDependencies/UD_Chinese-GSDSimp/eb3aed31ebb170897405ee5cd1db83a1a0b11864"


class Unavailable(OSError):
    """A data file is neither here nor within reach."""


class Damaged(OSError):
    """A data file is not the one that was published."""


@dataclass(frozen=True, slots=True)
class Source:
    """Where a file is published, and its SHA-256 or (40 digits long) its git blob id."""

    folder: str | None  # None for a file that is derived from another
    checksum: str

    def matches(self, content: bytes) -> bool:
        """Whether `content` is this very file."""
        if len(self.checksum) == 40:
            return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == self.checksum
        return hashlib.sha256(content).hexdigest() == self.checksum


SOURCES = {
    "asp6.6k/data_train.json": Source(
        f"{_SMART}/dataset", "05fe136aca665c1b55b1ee6608084fa16621529fd664584b206f7f1b01140a12"
    ),
    "asp6.6k/data_test.json": Source(
        f"{_SMART}/dataset", "67f8f2dcabab964dc9185817e82c72a36fb75b18c9b6769febc1178a2f8d7609"
    ),
    "asp6.6k/generalization_data_train.json": Source(
        f"{_SMART}/dataset", "92c7f127a01b34ac09772715ac9698c24c1c230d4b862cc3b06989a0494d1aee"
    ),
    "asp6.6k/generalization_data_test.json": Source(
        f"{_SMART}/dataset", "81bb14a085a4fe0b716773857e5095fdf85ff110db957e5fca1851e96ba7b754"
    ),
    "math23k/testset.json": Source(
        f"{_TOOLKIT}/dataset/math23k",
        "cd3d98fc918e1d1adf420d67e679c295687f02f166aa4e0da70920236c492e0e",
    ),
    "math23k/validset.json": Source(
        f"{_TOOLKIT}/dataset/math23k",
        "1b238b0cc20a517460aa8c086b99ae0cf79e2685cd73b606a8a32da16c1d1984",
    ),
    "math23k/math23k_test.json": Source(
        f"{_SMART}/baselines/Math_EN-generalization/data",
        "3145d8f3eb33f3befc85e1023886b6b2c10eb40279068e989cd6cd7e56e6b8d0",
    ),
    "math23k/Math_23K.json": Source(
        f"{_SMART}/baselines/Graph2Tree/math23k/data", "07aee406bfa4483c2a286a5b9470462740d54de3"
    ),
    "ape210k/valid.ape.json": Source(
        f"{_TOOLKIT}/dataset/ape200k",
        "4dd04177b44ba930d4a318934fe8c0de9fb2c510825a27dd2129280c1a2a5df1",
    ),
    "ape210k/practice.jsonl": Source(
        None, "a26daad6766e156e53f989e9054f6de3c74b6efb46b60cac72a86677598da456"
    ),
    "ape210k/test.ape.json": Source(
        f"{_TOOLKIT}/dataset/ape200k",
        "4e0f7da10a6acad5f16eb8572b153dcc9e164ec054f9ab402f2c07f14c80465b",
    ),
    "contest/train.csv": Source(
        f"{_CONTEST}/dataset/contest",
        "628db26064a59952ba56f0a9acfee6957d7537ff0cea6eec6fa583ce1da51026",
    ),
    "cm17k/valid.json": Source(
        f"{_NS}/dataset/cm17k",
        "20377d3c4a8df1be50f2e1d1c87a571e76db3986d9099b63e5bc0383820637ee",
    ),
    "cm17k/test.json": Source(
        f"{_NS}/dataset/cm17k",
        "ab9afe417faca0cdbf9d48a4bc10cc89e65bc2db65a4094cd55b872092c2802c",
    ),
    "unbiased/Unbiased-DQGF.json": Source(
        f"{_DIVERSE}/Generated%20Data/Unbiased-DQGF",
        "02280481d0e229b4d56e1ec805a401936a30de4bd12a75bd4a4d6a9172ea5e7e",
    ),
    "cmath/test.jsonl": Source(
        f"{_DEEPSEEK}/evaluation/datasets/cmath",
        "cabe17c127c3227912b3384f4755e180f3aa0d9e5865677e7e5e223439bf15eb",
    ),
    "intermwp/valid.json": Source(
        f"{_INTER}/data",
        "9395092e8914821905c2b2e1b9b16a6d7ef74f40028aff26541842b9fd81d09b",
    ),
    "intermwp/logic.json": Source(
        f"{_INTER}/data",
        "f47892ae71215168bf29e7b6f34e3a5b09c3dc429565df5626acb66287c9eb1e",
    ),
    "ud/zh_gsdsimp-ud-dev.conllu": Source(
        _UD, "342a2969df6d6d08bdc25dbc067c93c86ab3099bb054a9921ae7067cbc2c53ad"
    ),
}


def cache_folder() -> Path:
    """Where downloads, and anything else that can be made again, are kept."""
    return Path(os.environ.get("SMART_CACHE") or user_cache_path("smart_lib")).expanduser()


def fetch(name: str) -> Path:
    """The checked local copy of one of `SOURCES`. Raises `Unavailable` or `Damaged`."""
    source, local = SOURCES[name], os.environ.get("SMART_DATA")
    path = (Path(local).expanduser() if local else cache_folder()) / name
    if path.is_file():
        if not source.matches(path.read_bytes()):
            remedy = "Replace it with the published file" if local else "Delete it and try again"
            raise Damaged(f"{path} is damaged: its checksum is wrong. {remedy}.")
        return path
    if local or source.folder is None:
        raise Unavailable(f"{path} is missing. Put it there, or unset SMART_DATA to download it.")
    url = f"{(os.environ.get('SMART_DATA_URL') or HOST).rstrip('/')}/{source.folder}/{path.name}"
    content = _download(url, name)
    if not source.matches(content):
        raise Damaged(
            f"The download of {url} is damaged: its checksum is wrong. "
            "Try again, or name another mirror in SMART_DATA_URL."
        )
    with replacing(path) as draft:
        draft.write_bytes(content)
    return path


def _download(url: str, name: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    print(f"Downloading {name}", file=sys.stderr)
    content, deadline = bytearray(), time.monotonic() + TOTAL_SECONDS
    try:
        with urlopen(url, timeout=STALL_SECONDS) as response:
            while len(content) <= MAX_BYTES and (block := response.read1(1 << 16)):
                content += block
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
    except (OSError, HTTPException, ValueError) as error:
        raise Unavailable(
            f"Cannot download {url} ({error}). Set SMART_DATA to a folder that holds {name}, "
            "or SMART_DATA_URL to a mirror."
        ) from error
    return bytes(content)
