"""From a source to a new generation of its library."""

import os
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from keywright.errors import KeywrightError
from keywright.library.catalogue import ACL
from keywright.library.generation import carry_vectors, write_generation
from keywright.library.manifest import Manifest, read_manifest, write_manifest
from keywright.library.paper import Paper
from keywright.library.sources import papers_in_bibtex, papers_in_folder
from keywright.library.stamp import is_url, local_stamp
from keywright.progress import Advance, Progress

_DOWNLOAD = "download.bib"


def index(folder: Path, source: str, progress: Progress, *, unless_unchanged: bool) -> bool:
    """The caller holds the library's lock, and deletes whichever generation the manifest doesn't name afterwards."""
    old = _manifest_if_any(folder)
    source = source if is_url(source) else str(_path_of(source).resolve())
    known = old.stamp if old and unless_unchanged and old.source == source else {}
    new = folder / uuid.uuid4().hex[:12]
    new.mkdir(parents=True)
    stamp = _fetch(source, new, known, progress)
    if stamp is None:
        return False
    with progress.task(f"Indexing the library {folder.name}") as advance:
        counts = write_generation(new, _papers(source, new, folder.name, advance))
    if not counts.papers:
        wanted = "manuscript with a title or an abstract" if Path(source).is_dir() else "BibTeX entry with a title"
        raise KeywrightError(f"it holds no {wanted}")
    (new / _DOWNLOAD).unlink(missing_ok=True)
    if old:
        with suppress(FileNotFoundError, ValueError, EOFError):  # A damaged library has no vectors to pass on.
            carry_vectors(folder / old.generation, new)
    _flush(new)
    write_manifest(folder, Manifest(source, stamp, new.name, updated=date.today().isoformat(), **asdict(counts)))
    return True


def _path_of(source: str) -> Path:
    return Path(url2pathname(urlsplit(source).path)) if source.startswith("file:") else Path(source).expanduser()


def _manifest_if_any(folder: Path) -> Manifest | None:
    with suppress(KeywrightError):
        return read_manifest(folder)
    return None


def _fetch(source: str, folder: Path, known: dict[str, str], progress: Progress) -> dict[str, str] | None:
    """The source's new stamp, or None if it is unchanged."""
    if is_url(source):
        from keywright.library.download import download

        return download(source, folder / _DOWNLOAD, known, progress)
    path = Path(source)
    if not (path.is_file() or path.is_dir()):
        raise KeywrightError("there is no such file or folder")
    if not os.access(path, os.R_OK):
        raise KeywrightError("there is no permission to read it")
    stamp = local_stamp(path)
    return None if stamp == known else stamp


def _papers(source: str, folder: Path, name: str, advance: Advance) -> Iterator[Paper | None]:
    if is_url(source):
        return papers_in_bibtex(folder / _DOWNLOAD, name, advance, anthology=name == ACL, downloaded=True)
    if Path(source).is_dir():
        return papers_in_folder(Path(source), name, advance)
    return papers_in_bibtex(Path(source), name, advance, anthology=name == ACL)


def _flush(folder: Path) -> None:
    """So that a power cut can't leave a manifest that names files which never reached the disk."""
    for path in folder.iterdir():
        if path.is_file():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
