"""What a browser needs besides our own code: fetched by npm and pip, checked, and cached.

Each tool uses the registry that it is configured with. Nothing that is fetched is installed.
"""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from smart_lib.data.downloads import Damaged, Unavailable, cache_folder
from smart_lib.neural.manifests import checksum

_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Package:
    """One version of a package on npm, and the files of it that are wanted."""

    name: str
    version: str
    sha256: str  # of what `npm pack` gives
    files: tuple[str, ...]


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    (
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
        "pyodide-lock.json",
    ),
)
ONNX_RUNTIME = Package(
    "onnxruntime-web",
    "1.31.1",
    "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c",
    ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm"),
)
# The wheels that this version of Pyodide can load.
_WHEELS = ("--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


def fetch(package: Package) -> Path:
    """The folder that holds a package's `files`, by their last names."""
    folder = cache_folder() / "browser" / f"{package.name}-{package.sha256[:12]}"
    if all((folder / Path(name).name).exists() for name in package.files):
        return folder
    wanted = f"{package.name}@{package.version}"
    with _scratch(folder) as scratch:
        _run(wanted, scratch, "npm", "pack", wanted)
        (tarball,) = scratch.iterdir()
        if checksum(tarball) != package.sha256:
            raise Damaged(f"The download of {wanted} is damaged: its checksum is wrong.")
        folder.mkdir(exist_ok=True)
        with tarfile.open(tarball) as archive:
            for name in package.files:
                archive.extract(f"package/{name}", scratch, filter="data")
                (scratch / "package" / name).replace(folder / Path(name).name)
    return folder


def wheels(requirements: Path, compiler: Path) -> Path:
    """A zip file of the packages in `requirements`, as the script `compiler` leaves them."""
    key = "".join(part[:6] for part in (PYODIDE.sha256, checksum(requirements), checksum(compiler)))
    bundle = cache_folder() / "browser" / f"wheels-{key}.zip"
    if bundle.exists():
        return bundle
    with _scratch(bundle) as scratch:
        site = scratch / "site"
        pip = sys.executable, "-m", "pip", "download", "--no-deps", "--require-hashes", *_WHEELS
        _run("the Python packages", scratch, *pip, "--requirement", requirements.resolve())
        for wheel in list(scratch.glob("*.whl")):
            shutil.unpack_archive(wheel, site, "zip")
        for tests in list(site.rglob("tests")):
            shutil.rmtree(tests, ignore_errors=True)
        _run("the Python packages", scratch, "node", compiler.resolve(), fetch(PYODIDE), site)
        return Path(shutil.make_archive(str(site), "zip", site)).replace(bundle)


@contextmanager
def _scratch(beside: Path) -> Iterator[Path]:
    """Work is moved into the cache when it is whole, so a build that is stopped spoils nothing."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=beside.parent) as scratch:
        yield Path(scratch).resolve()


def _run(wanted: str, folder: Path, program: str, *arguments: str | Path) -> None:
    if (found := shutil.which(program)) is None:
        raise Unavailable(f"{wanted} could not be had: {program} is not installed.")
    try:
        subprocess.run(
            [found, *arguments], cwd=folder, capture_output=True, check=True, timeout=_SECONDS
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        # The tool's own words may name a private registry, so they stay out of the page.
        print((error.stderr or b"").decode(errors="replace")[-1000:], file=sys.stderr)
        raise Unavailable(f"{wanted} could not be had: {Path(program).name} failed.") from error
