"""Checkpoints on Google Drive, where Colab keeps what must outlast a session.

Drive moves a deleted or replaced file to its trash, which counts against the quota. So a
checkpoint is emptied before it goes.
"""

import os
from pathlib import Path

MOUNT = Path("/content/drive")


def check_mounted(folder: Path) -> None:
    """Refuse a folder on Drive while Drive is absent: Colab would make it on its own disk."""
    if folder.absolute().is_relative_to(MOUNT) and not os.path.ismount(MOUNT):
        raise ValueError(
            f"Drive is not mounted, so {folder} would be lost with the session. Run "
            f'`from google.colab import drive; drive.mount("{MOUNT}")` in a cell first.'
        )


def discard(file: Path) -> None:
    """Delete a file, if it is there, and leave nothing of it in the trash."""
    if file.exists():
        os.truncate(file, 0)
        file.unlink()


def successor(checkpoint: Path) -> Path:
    """Where to write the checkpoint that is to take this one's place."""
    return checkpoint.with_suffix(".next")


def promote(checkpoint: Path) -> None:
    """Put the successor, if there is one, in the checkpoint's place. A kill loses nothing."""
    if successor(checkpoint).exists():
        discard(checkpoint)
        successor(checkpoint).rename(checkpoint)
