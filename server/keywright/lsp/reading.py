"""Reading a manuscript with its settings, and noting what they came from. It blocks, so it runs in a worker thread."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.lsp.documents import State, states
from keywright.manuscript import Manuscript, Project, project_folder
from keywright.settings import Settings
from keywright.settings.lookup import SETTINGS_FILES, find_settings

_WHILE_SETTINGS_ARE_WRONG = Settings(libraries=())
"""The defaults, but without a download that the settings may have been meant to forbid."""


@dataclass(frozen=True)
class Reading:
    manuscript: Manuscript | KeywrightError
    project: Path
    settings: Settings
    settings_error: KeywrightError | None
    inputs: Mapping[Path, State]


def read(root: Path, workspace: Path | None, buffers: Mapping[Path, str], known: Iterable[Path] = ()) -> Reading:
    """The files `known` from the last reading are looked at before this one, so that no write during it is missed."""
    before = states([*known, root, *settings_files(root)], buffers)
    settings, settings_error = settings_for(root, workspace)
    folder = project_folder(root, workspace)
    paths = [root, *settings_files(root), *filter(None, [settings.vocabulary])]
    manuscript: Manuscript | KeywrightError
    try:
        manuscript = Project(folder, buffers, settings.keyword_commands).read(root)
        # A bibliography outside the project isn't even looked at: on Windows its path may name a server.
        paths += [file for file in manuscript.bibliographies if file.is_relative_to(folder)]
        paths += [*manuscript.sources, *manuscript.wanted]
    except KeywrightError as error:
        manuscript = error
        paths += before
    new = states((path for path in paths if path not in before), buffers)
    inputs = {path: new[path] if path in new else before[path] for path in paths}
    return Reading(manuscript, folder, settings, settings_error, inputs)


def settings_for(path: Path, workspace: Path | None) -> tuple[Settings, KeywrightError | None]:
    try:
        return find_settings(path, workspace), None
    except KeywrightError as error:
        return _WHILE_SETTINGS_ARE_WRONG, error


def settings_files(path: Path) -> Iterator[Path]:
    return (folder / name for folder in path.parents for name in SETTINGS_FILES)
