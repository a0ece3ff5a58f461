"""The files that a manuscript may read: regular text files inside its project, with unsaved buffers first."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.manuscript.limits import MAX_CHARACTERS, MAX_FILES, LimitError
from keywright.manuscript.model import Source
from keywright.manuscript.source import read_source

LATEX_SUFFIXES = frozenset({".tex", ".ltx", ".latex"})
MARKDOWN_SUFFIXES = frozenset({".md", ".markdown", ".qmd", ".rmd"})
SUFFIXES = LATEX_SUFFIXES | MARKDOWN_SUFFIXES
BOOK_FILES = ("_quarto.yml", "myst.yml", "_bookdown.yml")


def real(path: Path) -> Path:
    """Absolute, with links resolved. Unlike `Path.resolve`, this puts up with a loop of links."""
    return Path(os.path.realpath(path))


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in MARKDOWN_SUFFIXES


class Files:
    """Each file is read once, so that one call sees one state of the project."""

    def __init__(self, folder: Path, buffers: Mapping[Path, str]) -> None:
        self.folder = real(folder)
        self.buffers = {real(path): text for path, text in buffers.items()}
        self._read: dict[Path, Source] = {}

    def holds(self, path: Path) -> bool:
        """Whether a resolved path is a regular file of the project."""
        return path.is_relative_to(self.folder) and (path in self.buffers or os.path.isfile(path))  # noqa: PTH113

    def source(self, path: Path) -> Source:
        if path not in self._read:
            self._read[path] = self._buffer(path) if path in self.buffers else read_source(path)
        return self._read[path]

    def _buffer(self, path: Path) -> Source:
        with suppress(KeywrightError):
            return replace(read_source(path), text=self.buffers[path])
        return Source(path, self.buffers[path])


class Sources:
    """What one manuscript has read, and what it has looked for in vain."""

    def __init__(self, files: Files, root: Path) -> None:
        self.root = root
        self.read: dict[Path, Source] = {}
        self.wanted: set[Path] = set()
        self.characters = 0
        self._files = files
        self._add(files.source(root))

    def find(self, folders: Sequence[Path], names: Iterable[str], suffixes: frozenset[str] = SUFFIXES) -> Path | None:
        """The first of these names that is a file of the project, of a kind that we read."""
        for name in filter(str.isprintable, names):
            for folder in folders:
                # A path that leads out of the project isn't even looked at: on Windows it may name a server.
                if not Path(os.path.normpath(folder / name)).is_relative_to(self._files.folder):
                    continue
                path = real(folder / name)
                if path.suffix.lower() not in suffixes:
                    continue
                if self._files.holds(path):
                    return path
                self.wanted.add(path)
        return None

    def peek(self, path: Path) -> Source | None:
        """A file's text, without making it a part of the manuscript. None for a file that isn't readable text."""
        try:
            return self._files.source(path)
        except LimitError:
            raise
        except KeywrightError:
            return None

    def open(self, path: Path) -> Source | None:
        source = self.peek(path)
        if source and path not in self.read:
            self._add(source)
        return source

    def _add(self, source: Source) -> None:
        self.read[source.path] = source
        self.characters += len(source.text)
        if self.characters > MAX_CHARACTERS:
            raise LimitError(self.root, MAX_CHARACTERS, "characters a manuscript")
        if len(self.read) > MAX_FILES:
            raise LimitError(self.root, MAX_FILES, "files a manuscript")
