"""The files in which Quarto, MyST, bookdown and Pandoc keep the metadata and the chapters of a whole work."""

import fnmatch
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from keywright.manuscript.files import BOOK_FILES, Sources
from keywright.manuscript.markdown.values import Scalar, Table, Value, each
from keywright.manuscript.model import Passage, Source, Span
from keywright.manuscript.walking import files_in, files_under

_MAIN_FILES = ("index", "main", "paper", "article", "manuscript", "thesis")


@dataclass(frozen=True)
class Book:
    source: Source
    tables: tuple[Table, ...]
    chapters: tuple[Passage, ...]
    """The name of each file, and where it is listed."""


def books_opened_by_root(sources: Sources, named: Sequence[str]) -> Iterator[Book]:
    """The files that the root has `named`, and those of a work whose root it is.

    A work's root is its first chapter or, where it lists none, a file with one of the usual names.
    """
    root = sources.root
    for name in dict.fromkeys((*named, *BOOK_FILES, "metadata.yaml", "metadata.yml")):
        path = sources.find([root.parent], [name], frozenset({".yml", ".yaml"}))
        if source := path and sources.peek(path):
            book = _read(source)
            first = book.chapters[0].text.removeprefix("./") if book.chapters else None
            if name in named or (first in (root.name, root.stem) if first else root.stem.lower() in _MAIN_FILES):
                sources.open(source.path)
                yield book


def _read(source: Source) -> Book:
    from keywright.manuscript.markdown.yaml_header import read_yaml

    table = read_yaml(source, 0, len(source.text))
    work = table.table("book" if source.path.name == "_quarto.yml" else "project")
    listings = (work.get("chapters"), work.get("appendices"), work.get("toc"), table.get("rmd_files"))
    chapters = [Passage(file.value, file.written) for listing in listings for file in _files(listing)]
    if any("*" in chapter.text for chapter in chapters):
        chapters = list(_with_patterns_expanded(chapters, source.path.parent))
    if source.path.name == "_bookdown.yml" and not chapters:
        names = [file.name for file in files_in(source.path.parent) if file.suffix.lower() == ".rmd"]
        names.sort(key=lambda name: not name.startswith("index."))
        chapters = [Passage(name, Span(source.path, 0, 0)) for name in names if not name.startswith("_")]
    return Book(source, (work, table), tuple(chapters))


def _with_patterns_expanded(chapters: Sequence[Passage], folder: Path) -> Iterator[Passage]:
    """MyST lists files by patterns too, such as `chapters/*.md`."""
    names = sorted(file.relative_to(folder).as_posix() for file in files_under(folder, folder))
    for chapter in chapters:
        pattern = chapter.text.removeprefix("./").replace("**/", "*")
        found = fnmatch.filter(names, pattern) if "*" in pattern else [chapter.text]
        yield from (Passage(name, chapter.span) for name in found)


def _files(contents: Value | None) -> Iterator[Scalar]:
    """The files in a table of contents, which may be divided into parts."""
    for entry in each(contents):
        if isinstance(entry, Scalar):
            yield entry
        elif isinstance(entry, Table):
            for key in ("file", "href", "pattern", "part", "chapters", "children"):
                yield from _files(entry.get(key))
