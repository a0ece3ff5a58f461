"""Telling whether a library's source has changed, without reading it."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from keywright.manuscript import SUFFIXES


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def local_stamp(source: Path) -> dict[str, str]:
    """Changes when the file does, or any manuscript in the folder."""
    files = [source]
    if source.is_dir():
        files.clear()
        for parent, folders, names in os.walk(source):
            folders[:] = [folder for folder in folders if not folder.startswith(".")]
            files += [Path(parent, name) for name in names if name.lower().endswith(tuple(map(str.lower, SUFFIXES)))]
    states = [(file, state.st_size, state.st_mtime_ns) for file in sorted(files) if (state := _state(file))]
    return {"files": hashlib.sha256(ascii(states).encode()).hexdigest()}


def _state(file: Path) -> os.stat_result | None:
    with suppress(OSError):
        return file.stat()
    return None
