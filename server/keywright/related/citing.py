"""What it takes to cite a paper: a key and, unless the bibliography has one, a new entry."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from keywright.library import Paper
from keywright.manuscript import Edit, Manuscript, Source, Span
from keywright.manuscript.positions import LINE_END, newline_of
from keywright.related.bibliography import BibFile, Bibliography
from keywright.related.entry_format import citation_key, format_entry, free_key

# Reference managers say so at the top of a file that they will overwrite.
_GENERATED = re.compile(r"do not (edit|modify)|auto(matically)?[- ]?generated|generated automatically", re.IGNORECASE)


@dataclass(frozen=True)
class Citation:
    key: str
    entry: str
    file: Path | None = None
    """Where the entry is or will be. None if no file is safe to write to: show the entry instead."""
    edit: Edit | None = None
    """None if the file has the entry already."""
    source: Source | None = None
    """The text that the edit's offsets refer to."""


def plan_citation(
    manuscript: Manuscript, paper: Paper, project: Path, buffers: Mapping[Path, str] | None = None
) -> Citation:
    """Writes nothing. `buffers` are the texts of files open in an editor."""
    bibliography = Bibliography(manuscript, buffers)
    if existing := bibliography.entry_for(paper):
        key, path = existing
        return Citation(key, format_entry(paper, key), path)
    key = free_key(citation_key(paper), bibliography.holds_key)
    file = next((file for file in bibliography.files if _is_safe(file, project)), None)
    # A file that can't be read may hold the key.
    if file is None or bibliography.unreadable:
        return Citation(key, format_entry(paper, key))
    source = file.source
    entry = format_entry(paper, key, _encoding_test(source, manuscript))
    return Citation(key, entry, source.path, _appending(entry, source), source)


def _is_safe(file: BibFile, project: Path) -> bool:
    path, text = file.source.path.resolve(), file.source.text
    return (
        path.is_relative_to(project.resolve())
        and path.suffix.lower() == file.source.path.suffix.lower()
        and os.access(path, os.W_OK)
        and not file.has_unclosed_entry
        and not _GENERATED.search(text[:1000].partition("@")[0])
    )


def _encoding_test(bibliography: Source, manuscript: Manuscript) -> Callable[[str], bool]:
    """A file that is all ASCII could be in any encoding, and stays ASCII unless the manuscript shows it is UTF-8."""
    if not bibliography.text.isascii():
        return bibliography.can_hold
    in_use = {source.encoding.lower() for source in manuscript.sources.values() if not source.text.isascii()}
    return bibliography.can_hold if in_use and all(name.startswith("utf") for name in in_use) else str.isascii


def _appending(entry: str, source: Source) -> Edit:
    """After one blank line, with the file's line ends."""
    text = source.text
    present = len(LINE_END.findall(text[len(text.rstrip()) :])) if text.strip() else 2
    addition = "\n" * max(2 - present, 0) + entry + "\n"
    return Edit(Span(source.path, len(text), len(text)), addition.replace("\n", newline_of(text)))
