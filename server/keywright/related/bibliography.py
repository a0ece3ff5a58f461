"""Which papers a manuscript's bibliography files hold, and which of them it cites."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.library import ACL, Paper
from keywright.library.entries import anthology_id, as_paper
from keywright.manuscript import Manuscript, Source, read_source
from keywright.related.identity import may_share_an_author, title_key

_ANTHOLOGY_KEY = re.compile(r"[a-z-]+-\d{4}-[a-z\d-]+")
_DISTINCTIVE_TITLE = 30
"""Letters. Different papers do share a shorter title, such as "Machine Translation"."""


@dataclass(frozen=True)
class BibFile:
    source: Source
    keys: frozenset[str]
    """In lower case, as BibTeX compares them, and with those of broken entries."""
    by_mark: Mapping[str, list[Paper]]
    has_unclosed_entry: bool

    def keys_of(self, paper: Paper) -> list[str]:
        entries = (
            entry for mark in _marks(paper) for entry in self.by_mark.get(mark, ()) if _agree(entry, paper, mark)
        )
        return list(dict.fromkeys(entry.key for entry in entries))


class Bibliography:
    """`buffers` are the texts of files open in an editor, which beat the disk."""

    def __init__(self, manuscript: Manuscript, buffers: Mapping[Path, str] | None = None) -> None:
        self._cited = manuscript.cited_keys
        self.anthology = next(filter(is_anthology, manuscript.bibliographies), None)
        self.files: list[BibFile] = []
        self.unreadable: list[Path] = []
        for path in manuscript.bibliographies:
            if path.suffix.lower() in (".bib", ".bibtex") and not is_anthology(path):
                self._read(path, (buffers or {}).get(path))

    def cites(self, paper: Paper) -> bool:
        """By the paper's own key, or by any entry with its DOI, URL or title."""
        if any(key in self._cited for file in self.files for key in file.keys_of(paper)):
            return True
        return paper.key in self._cited and not self.holds_key(paper.key)

    def holds_key(self, key: str) -> bool:
        return any(key.lower() in file.keys for file in self.files)

    def entry_for(self, paper: Paper) -> tuple[str, Path] | None:
        """The key and file of an entry that is there already; one that is cited comes first."""
        found = [(key, file.source.path) for file in self.files for key in file.keys_of(paper)]
        if self.anthology and _has_anthology_key(paper) and not self.holds_key(paper.key):
            found.append((paper.key, self.anthology))
        return max(found, key=lambda entry: entry[0] in self._cited, default=None)

    def _read(self, path: Path, buffer: str | None) -> None:
        try:
            source = Source(path, "") if buffer is not None and not path.exists() else read_source(path)
            self.files.append(_parse(source if buffer is None else replace(source, text=buffer)))
        except KeywrightError:
            if os.path.lexists(path):
                self.unreadable.append(path)


def is_anthology(path: Path) -> bool:
    """The Anthology's own export, whole or in its numbered parts. It is replaced as a whole, and never edited."""
    return path.stem.lower().rstrip("0123456789").rstrip("-_") in ("anthology", "anthology+abstracts")


def _has_anthology_key(paper: Paper) -> bool:
    """Entries are often copied from there into one's own library, key and all."""
    return paper.library == ACL or bool(anthology_id(paper.url or "") and _ANTHOLOGY_KEY.fullmatch(paper.key))


@lru_cache(maxsize=8)
def _parse(source: Source) -> BibFile:
    from keywright.library.bibtex import Broken, read_entries

    entries = list(read_entries(io.StringIO(source.text, newline=None)))
    by_mark: dict[str, list[Paper]] = {}
    for paper in (as_paper(entry, "") for entry in entries if not isinstance(entry, Broken) and entry.key):
        for mark in _marks(paper):
            by_mark.setdefault(mark, []).append(replace(paper, abstract=None))
    return BibFile(
        source,
        keys=frozenset(entry.key.lower() for entry in entries),
        by_mark=by_mark,
        has_unclosed_entry=any(isinstance(entry, Broken) and entry.unclosed for entry in entries),
    )


def _marks(paper: Paper) -> Iterable[str]:
    """Each of them names the paper, however an entry for it was written."""
    if paper.doi:
        yield f"doi {paper.doi.lower()}"
    if identifier := anthology_id(paper.url or ""):
        yield f"anthology {identifier.lower()}"
    elif paper.url:
        yield f"url {paper.url.partition('//')[2].removeprefix('www.').rstrip('/').lower()}"
    if title := title_key(paper.title):
        yield f"title {title}"


def _agree(entry: Paper, paper: Paper, mark: str) -> bool:
    """Papers may share a short title, or the address of their journal."""
    kind, _, value = mark.partition(" ")
    conclusive = kind in ("doi", "anthology") or (kind == "title" and len(value) >= _DISTINCTIVE_TITLE)
    return conclusive or may_share_an_author(entry.authors, paper.authors)
