"""The files of bert-base-chinese: where they are, how they are fetched, and whether they fit."""

import os
import sys
from hashlib import sha256
from pathlib import Path

from huggingface_hub import (
    constants,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)

NAME = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
FILES = ("config.json", "vocab.txt", "model.safetensors")
TIMEOUT = 10.0  # seconds to wait for the hub to answer

# The SHA-256 of a table of embeddings in half precision, and that of the tokens of its rows.
VOCABULARIES = {
    "98ca4f0f25886e81bcc12c6e213f8d372e6a3c2da93b681644c27dbbcc8e56b6": (
        "8550a78ca2dd304e6a4b45baa9780db8a93cfacc564b4d1c319905db0122f1e4"
    ),
}
_SPECIAL = {"[UNK]", "[CLS]", "[SEP]"}


def find_bert(folder: str | Path | None = None) -> Path:
    """Where BERT's files are: `folder`, else `SMART_ENCODER`, else the Hugging Face cache."""
    if folder := folder or os.environ.get("SMART_ENCODER"):
        if missing := [name for name in FILES if not Path(folder, name).is_file()]:
            raise FileNotFoundError(
                f"The encoder folder {folder} has no {' or '.join(missing)}. "
                f"Copy them there from https://huggingface.co/{NAME}, or use --model small."
            )
        return Path(folder)
    cached = [try_to_load_from_cache(NAME, name, revision=REVISION) for name in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    # The hub's library reads HF_ENDPOINT only once, which is too early for a notebook.
    return _download(os.environ.get("HF_ENDPOINT", "").rstrip("/") or constants.ENDPOINT)


def read_vocabulary(folder: Path, rows: int, checksum: str) -> list[str]:
    """The token of each of the `rows` of a table of embeddings, whose SHA-256 is `checksum`.

    Another model's vocabulary would load without complaint, and garble every text. So the
    packaged models' BERT must have its very own, and any other encoder one that fits its table.
    """
    text = (folder / "vocab.txt").read_text(encoding="utf-8-sig", errors="replace").rstrip("\n")
    tokens, found = text.split("\n"), sha256(text.encode()).hexdigest()
    fits = len(tokens) <= rows and _SPECIAL.issubset(tokens)
    if not fits or VOCABULARIES.get(checksum, found) != found:
        raise ValueError(
            f"The vocab.txt in {folder} does not belong to the weights beside it. Copy "
            f"{', '.join(FILES)} from one model: the packaged models need {NAME}."
        )
    return tokens


def _download(hub: str) -> Path:
    print(f"Downloading {NAME} (412 MB, once) from {hub}", file=sys.stderr, flush=True)
    try:
        # A download retries a silent host for minutes. This asks it once.
        url = hf_hub_url(NAME, FILES[0], revision=REVISION, endpoint=hub)
        get_hf_file_metadata(url, timeout=TIMEOUT)
        paths = [
            hf_hub_download(NAME, name, revision=REVISION, endpoint=hub, etag_timeout=TIMEOUT)
            for name in FILES
        ]
    except Exception as error:  # the hub's HTTP client has no common base for its errors
        raise OSError(
            f"Could not download {NAME} from {hub} ({type(error).__name__}). If that site is out "
            f"of reach, set HF_ENDPOINT to a mirror of it. Or put {', '.join(FILES)} in a folder "
            "and pass --encoder FOLDER (or set SMART_ENCODER), or use --model small or "
            "--model rules, which need no download."
        ) from error
    return Path(paths[0]).parent
