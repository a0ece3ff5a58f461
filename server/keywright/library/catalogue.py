"""The installed libraries: adding, updating, opening and removing them.

A library is a folder with a manifest and a generation. An update writes a new generation beside the old one and then
replaces the manifest, so readers need no lock, and a failure at any point leaves the old library whole.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from keywright.errors import KeywrightError
from keywright.folders import data_folder
from keywright.library.manifest import FILE_NAME, Manifest, UnusableError, read_manifest
from keywright.progress import SILENT, Progress

if TYPE_CHECKING:
    from keywright.library.generation import Library

ACL = "acl"
ACL_URL = "https://aclanthology.org/anthology+abstracts.bib.gz"

_NAME = re.compile(r"\w[\w-]{0,63}")


def installed_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in (data_folder() / "libraries").glob(f"*/{FILE_NAME}"))


def is_installed(name: str) -> bool:
    return name in installed_names()


def folder_of(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise KeywrightError(f"{name!r} can't name a library: use up to 64 letters, digits, - and _")
    return data_folder() / "libraries" / name


def require(name: str) -> Path:
    """The folder of a library that must be installed."""
    names = installed_names()
    if name not in names:
        others = f" (installed: {', '.join(names)})" if names else ""
        command = "keywright library add acl" if name == ACL else f"keywright library add {name} FILE.bib"
        raise KeywrightError(f"there is no library {name}{others}: run `{command}`")
    return folder_of(name)


def add(name: str, source: str | None, progress: Progress) -> Manifest:
    """Index a BibTeX file or URL, or a folder of manuscripts. Only the Anthology needs no source."""
    if source is None and name != ACL:
        raise KeywrightError(f"say what to index: `keywright library add {name} FILE.bib`, or a folder of manuscripts")
    with _changing(name, progress) as folder:
        _index(folder, source or _acl_source(), progress, unless_unchanged=False)
        return read_manifest(folder)


def ensure_acl(progress: Progress) -> None:
    if not is_installed(ACL):
        with _changing(ACL, progress) as folder:
            if not is_installed(ACL):
                _index(folder, _acl_source(), progress, unless_unchanged=False)


def update(name: str, progress: Progress) -> bool:
    """Index a library again if its source has changed or its files are unusable. Returns whether it did."""
    require(name)
    with _changing(name, progress) as folder:
        try:
            source, usable = open_library(name).manifest.source, True
        except UnusableError as error:
            if error.source is None:
                raise
            source, usable = error.source, False
        return _index(folder, _acl_source(source) if name == ACL else source, progress, unless_unchanged=usable)


def remove(name: str, progress: Progress = SILENT) -> None:
    """The source is left alone."""
    require(name)
    with _changing(name, progress) as folder:
        (folder / FILE_NAME).unlink(missing_ok=True)


def open_library(name: str, known: "Library | None" = None) -> "Library":
    """The current generation, which may be the one that the caller has open already."""
    from keywright.library.generation import Library

    folder = require(name)
    manifest = read_manifest(folder)
    if known and known.manifest == manifest:
        return known
    try:
        return Library(folder, manifest)
    except UnusableError:
        if read_manifest(folder) == manifest:
            raise
        return open_library(name)  # An update replaced it while we were opening it.


def _acl_source(default: str = ACL_URL) -> str:
    return os.environ.get("KEYWRIGHT_ACL_URL") or default


def _index(folder: Path, source: str, progress: Progress, *, unless_unchanged: bool) -> bool:
    from keywright.library.indexing import index

    try:
        return index(folder, source, progress, unless_unchanged=unless_unchanged)
    except KeywrightError as error:
        kept = "; the library is as it was" if is_installed(folder.name) else ""
        raise KeywrightError(f"can't index {source} as the library {folder.name}: {error}{kept}") from error


@contextmanager
def _changing(name: str, progress: Progress) -> Iterator[Path]:
    """One process at a time changes a library, and clears away whatever earlier ones left."""
    from filelock import FileLock, Timeout

    folder = folder_of(name)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{name}.lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            with progress.task(f"Waiting for another keywright to finish with the library {name}"):
                lock.acquire()
        try:
            _sweep(folder)
            yield folder
        finally:
            _sweep(folder)
            lock.release()
    except OSError as error:
        raise KeywrightError(
            f"can't store the library {name} in {folder.parent} ({error.strerror}): make room, or set KEYWRIGHT_HOME"
        ) from error


def _sweep(folder: Path) -> None:
    """Delete all but the current generation. On Windows, one that is still open stays until the next time."""
    if not (folder / FILE_NAME).exists():
        shutil.rmtree(folder, ignore_errors=True)
        return
    with suppress(KeywrightError):
        current = read_manifest(folder).generation
        for generation in folder.iterdir():
            if generation.is_dir() and generation.name != current:
                shutil.rmtree(generation, ignore_errors=True)
