"""What is slow to make is made once for the same inputs."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from places import KEPT

UNUSED_DAYS = 14


def digest(*inputs: str | bytes | Path) -> str:
    """A path stands for its file's bytes."""
    total = hashlib.sha256()
    for each in inputs:
        content = each.read_bytes() if isinstance(each, Path) else each.encode() if isinstance(each, str) else each
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()[:16]


def kept(name: str, key: str, make: Callable[[Path], object]) -> Path:
    """The file or folder that `make` writes at the path that it is given. A stopped build leaves nothing half made."""
    folder = KEPT / f"{name}-{key}"
    if not folder.exists():
        KEPT.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=KEPT) as scratch:
            made = Path(scratch, "made")
            made.mkdir()
            make(made / name)
            with suppress(OSError):  # another build was first
                made.rename(folder)
    os.utime(folder)
    return folder / name


def forget_unused() -> None:
    for folder in KEPT.iterdir():
        with suppress(FileNotFoundError):  # another build's scratch
            if time.time() - folder.stat().st_mtime > UNUSED_DAYS * 24 * 3600:
                shutil.rmtree(folder)
