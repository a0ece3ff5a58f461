"""Which manuscripts an open file belongs to. It blocks, so it runs in a worker thread."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.lsp.documents import State, states
from keywright.lsp.reading import settings_files, settings_for
from keywright.manuscript import SUFFIXES, Project, project_folder
from keywright.settings import Settings
from keywright.settings.selection import wanted_roots


@dataclass(frozen=True)
class Placement:
    roots: tuple[Path, ...]
    text: str
    surroundings: Mapping[Path, State]
    """The settings files, and the folders above: a folder changes when a root is made, renamed or deleted in it."""


@dataclass(frozen=True)
class Question:
    file: Path
    workspace: Path | None
    earlier: Placement | None


def place(questions: Iterable[Question], buffers: Mapping[Path, str]) -> dict[Path, Placement]:
    """Each project is searched at most once."""
    projects: dict[tuple[Path, tuple[str, ...]], Project] = {}
    placements = {}
    for question in questions:
        file, earlier = question.file, question.earlier
        folder = project_folder(file, question.workspace)
        above = [parent for parent in file.parents if parent.is_relative_to(folder)]
        surroundings = states([*above, *settings_files(file)], buffers)
        settings, _ = settings_for(file, question.workspace)
        key = (folder, settings.keyword_commands)
        project = projects[key] = projects.get(key) or Project(folder, buffers, settings.keyword_commands)
        if earlier and earlier.surroundings == surroundings and _outlasts_typing(earlier.roots, file, project):
            placements[file] = replace(earlier, text=buffers[file])
        else:
            placements[file] = Placement(_roots(file, project, settings), buffers[file], surroundings)
    return placements


def _outlasts_typing(roots: tuple[Path, ...], file: Path, project: Project) -> bool:
    """Typing in a file can't change what includes it, so a note in a large folder costs no search at each pause."""
    is_chapter = any(root != file for root in roots)
    return is_chapter or bool(roots) == project.is_manuscript(file)


def _roots(file: Path, project: Project, settings: Settings) -> tuple[Path, ...]:
    if file.suffix.lower() not in SUFFIXES:
        return ()
    try:
        return tuple(wanted_roots(file, project, settings))
    except KeywrightError:
        return (settings.root or file,)  # Reading it will say what is wrong.
