"""Giving back what a closed file took, so that a server left open for a week stays its size."""

import ctypes
import platform
from collections.abc import Container
from pathlib import Path

from keywright.manuscript.memo import forget_files

# Other allocators return free pages unasked.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Before any thread starts. glibc would give each a heap of its own, and keep the peak of every one."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def release_memory(files_in_use: Container[Path]) -> None:
    forget_files(except_for=files_in_use)
    if _GLIBC:
        _GLIBC.malloc_trim(0)
