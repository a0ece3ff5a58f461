"""One state of a library on disk. Its papers never change; only its vectors are added later."""

import hashlib
import json
import os
import sqlite3
import threading
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keywright.errors import KeywrightError
from keywright.library.manifest import Manifest, UnusableError
from keywright.library.paper import Entry, Paper, is_russian
from keywright.library.vector_file import Rows, VectorFile
from keywright.library.word_index import WordIndex, writing_words

_PAPERS, _WORDS, _YEARS, _DIGESTS, _VECTORS = "papers.sqlite", "words", "years.npy", "digests.npy", "vectors"
_SCHEMA = """
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = OFF;
    CREATE TABLE papers (row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, paper TEXT NOT NULL);
"""
_BILINGUAL_SHARE = 0.02
"""Below it, a stray Russian title isn't worth the download of a second encoder."""


@dataclass(frozen=True)
class Counts:
    papers: int
    skipped: int
    bilingual: bool


def write_generation(folder: Path, papers: Iterable[Paper | None]) -> Counts:
    """A None, or a paper whose id is taken, is skipped."""
    years, digests = array("h"), bytearray()
    skipped = russian = 0
    with _creating_table(folder / _PAPERS) as table, writing_words(folder / _WORDS) as add_words:
        for paper in papers:
            row, insert = len(years), "INSERT OR IGNORE INTO papers VALUES (?, ?, ?)"
            if paper is None or not table.execute(insert, (row, paper.id, _as_json(paper))).rowcount:
                skipped += 1
                continue
            add_words(row, paper.text, paper.year or 0)
            years.append(paper.year or 0)
            digests += hashlib.blake2b(paper.text.encode(), digest_size=8).digest()
            russian += is_russian(paper.text)
    np.save(folder / _YEARS, np.array(years))
    np.save(folder / _DIGESTS, np.frombuffer(digests, "<u8"))
    return Counts(len(years), skipped, bilingual=russian > _BILINGUAL_SHARE * len(years))


def carry_vectors(old: Path, new: Path) -> None:
    """Copy the vectors of the papers whose text is unchanged."""
    before, after = np.load(old / _DIGESTS), np.load(new / _DIGESTS)
    order = np.argsort(before)
    old_rows = order[np.searchsorted(before, after, sorter=order) % len(before)]
    for path in (old / _VECTORS).glob("*"):
        source, target = VectorFile(path, len(before)), VectorFile(new / _VECTORS / path.name, len(after))
        kept = np.flatnonzero((before[old_rows] == after) & source.filled()[old_rows])
        for start in range(0, len(kept), 20_000):
            rows = kept[start : start + 20_000]
            target.write(rows, source.read(old_rows[rows]))


class Library:
    """A generation, open for reading from any thread. It stays readable while a newer one replaces it."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.name = folder.name
        self.manifest = manifest
        self._folder = folder / manifest.generation
        self._vectors: dict[str, VectorFile] = {}
        self._turn = threading.Lock()
        with self._naming_damage():
            self._years: NDArray[np.int16] = np.load(self._folder / _YEARS)
            self._words = WordIndex(self._folder / _WORDS)
            address = f"{(self._folder / _PAPERS).as_uri()}?mode=ro&immutable=1"
            self._table = sqlite3.connect(address, uri=True, check_same_thread=False)
            self._table.execute("SELECT max(row) FROM papers")

    def __del__(self) -> None:
        if hasattr(self, "_table"):
            self._table.close()

    def exists(self) -> bool:
        """False once it has been replaced or removed."""
        return self._folder.is_dir()

    def size(self) -> int:
        """Bytes on disk."""
        return sum(path.stat().st_size for path in self._folder.rglob("*") if path.is_file())

    def papers(self, rows: Sequence[int] | Rows) -> list[Paper]:
        # As one value, since each row that is fetched means a wait for the GIL beside a running check.
        query = """
            SELECT json_group_object(row, json(paper)) FROM papers WHERE row IN (SELECT value FROM json_each(?))
        """
        wanted = [int(row) for row in rows]
        with self._turn, self._naming_damage():
            found = json.loads(self._table.execute(query, [json.dumps(wanted)]).fetchone()[0])
            return [_as_paper(self.name, found.get(str(row))) for row in wanted]

    def by_words(self, text: str, top: int, until: int | None = None) -> list[int]:
        with self._naming_damage():
            return self._words.search(text, top, until)

    def published_by(self, until: int | None) -> NDArray[np.bool_]:
        """For each row. A paper without a year is never ruled out."""
        return np.ones(len(self._years), np.bool_) if until is None else self._years <= until

    def vectors(self, identity: str) -> VectorFile:
        """`identity` names the encoder, and is the file's name."""
        if identity not in self._vectors:
            self._vectors[identity] = VectorFile(self._folder / _VECTORS / identity, self.manifest.papers)
        return self._vectors[identity]

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, ValueError, TypeError, sqlite3.Error) as error:
            if self.exists() and not os.access(self._folder, os.W_OK):
                # Even to read its index, tantivy takes a lock there.
                raise KeywrightError(f"the library {self.name} needs {self._folder} to be writable") from error
            raise UnusableError(self.name, "is damaged", self.manifest.source) from error


@contextmanager
def _creating_table(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path)) as table:
            table.executescript(_SCHEMA)
            yield table
            table.commit()
    except sqlite3.Error as error:
        raise OSError(None, str(error)) from error


def _as_json(paper: Paper) -> str:
    entry = [paper.entry.type, paper.entry.key, paper.entry.fields]
    values = [paper.id, paper.title, paper.authors, paper.year, paper.abstract, paper.url, paper.doi, entry]
    return json.dumps(values)


def _as_paper(library: str, values: list[Any]) -> Paper:
    identifier, title, authors, year, abstract, url, doi, entry = values
    return Paper(library, identifier, title, tuple(authors), year, abstract, url, doi, Entry(*entry))
