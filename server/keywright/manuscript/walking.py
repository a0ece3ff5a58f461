"""The files under a folder that git doesn't ignore."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from keywright.manuscript.files import SUFFIXES

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Rules: TypeAlias = "list[tuple[Path, GitIgnoreSpec]]"
_NEVER_THE_AUTHORS = frozenset(
    {"node_modules", "site-packages", "__pycache__", "_build", "_extensions", "_book", "renv"}
)


def files_in(folder: Path) -> list[Path]:
    """The files of the kinds that we read, directly in a folder."""
    return [Path(entry) for entry in _entries(folder) if _is_readable_kind(entry)]


def files_under(folder: Path, project: Path) -> Iterator[Path]:
    """The same at any depth. Hidden folders and links to folders aren't entered."""
    above = [parent for parent in reversed(folder.parents) if parent.is_relative_to(project)]
    waiting = [(folder, [rule for parent in above for rule in _rules_in(parent)])]
    while waiting:
        current, rules = waiting.pop()
        rules = rules + _rules_in(current)
        for entry in _entries(current):
            if entry.is_dir(follow_symlinks=False):
                if entry.name not in _NEVER_THE_AUTHORS and not _is_ignored(Path(entry), "/", rules):
                    waiting.append((Path(entry), rules))
            elif _is_readable_kind(entry) and not _is_ignored(Path(entry), "", rules):
                yield Path(entry)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted((entry for entry in entries if not entry.name.startswith(".")), key=lambda entry: entry.name)
    return []


def _is_readable_kind(entry: os.DirEntry[str]) -> bool:
    return "." + entry.name.rpartition(".")[2].lower() in SUFFIXES


def _rules_in(folder: Path) -> _Rules:
    file = folder / ".gitignore"
    if not (os.access(file, os.R_OK) and file.is_file()):
        return []
    # Git compares a pattern's bytes with a name's, whatever their encoding.
    lines = file.read_text("utf-8-sig", errors="surrogateescape").splitlines()
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError, re.error):  # Git passes over a malformed pattern too.
            patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
    return [(folder, GitIgnoreSpec(patterns, backend="simple"))]


def _is_ignored(path: Path, ending: str, rules: _Rules) -> bool:
    """The nearest `.gitignore` that says anything of a path decides."""
    verdicts = (spec.check_file(path.relative_to(base).as_posix() + ending).include for base, spec in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)
