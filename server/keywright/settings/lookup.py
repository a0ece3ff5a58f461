"""Finding and reading the file that holds a manuscript's settings."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.folders import data_folder
from keywright.manuscript import project_folder, read_source
from keywright.manuscript.toml import parse_toml
from keywright.settings.model import Settings
from keywright.settings.values import SettingError, to_settings

SETTINGS_FILES = ("keywright.toml", "pyproject.toml")

_OUR_TABLE = re.compile(r"""^[ \t]*+\[?[ \t]*+tool\s*\.\s*["']?keywright""", re.MULTILINE)
_TYPOGRAPHY = re.compile(r"^[^#\n]*[“”‘’«»\xa0]", re.MULTILINE)


def find_settings(path: Path, workspace: Path | None = None) -> Settings:
    """The nearest settings from `path` upward. They may be a stranger's, so their paths must stay in their project."""
    path = Path(os.path.realpath(path))
    for folder in (path, *path.parents):
        for file in (folder / name for name in SETTINGS_FILES):
            if os.path.isfile(file):  # noqa: PTH113 - Path.is_file raises in a folder that may not be searched.
                settings = _read(file, partial(_is_within_reach, project_folder(folder, workspace)))
                if settings is not None:
                    return settings
    return Settings()


def load_settings(file: Path) -> Settings:
    """The settings in a file that the user chose, whose paths may lead anywhere."""
    settings = _read(Path(os.path.realpath(file.parent), file.name), lambda path: True)
    if settings is None:
        raise KeywrightError(f"{file} has no [tool.keywright] table")
    return settings


def _read(file: Path, allowed: Callable[[Path], bool]) -> Settings | None:
    try:
        table = _table(file, read_source(_locate(file.parent, allowed, file.name)).text)
        return None if table is None else to_settings(table, file, partial(_locate, file.parent, allowed))
    except SettingError as error:
        raise KeywrightError(f"{file}: {error}") from None


def _table(file: Path, text: str) -> object:
    """Our part of a file, or None for a pyproject.toml that has none."""
    shared = file.name == "pyproject.toml"
    try:
        document = parse_toml(text)
    except ValueError as error:
        if shared and not _OUR_TABLE.search(text):
            return None  # Another tool's mistake shouldn't stop us.
        pasted = "; retype its curly quotes and non-breaking spaces" if _TYPOGRAPHY.search(text) else ""
        raise SettingError(f"not valid TOML: {error}{pasted}") from None
    match document:
        case {"tool": {"keywright": table}} if shared or len(document) == 1:
            return table
    return None if shared else document


def _locate(folder: Path, allowed: Callable[[Path], bool], name: str) -> Path:
    # Settings are shared between systems, so a Windows user's backslashes separate folders everywhere.
    path = Path(os.path.realpath(folder / os.path.expanduser(name.replace("\\", "/"))))  # noqa: PTH111
    if not allowed(path):
        raise SettingError(f'"{name}" leads outside the project; move it in, or pass these settings with --config')
    if not os.path.exists(path):  # noqa: PTH110
        raise SettingError(f'"{name}" doesn\'t exist; a path starts at the folder of this file')
    return path


def _is_within_reach(project: Path, path: Path) -> bool:
    """The data folder is in reach too, so that one trained model can serve many projects."""
    if path.is_relative_to(project):
        return ".git" not in path.relative_to(project).parts
    return path.is_relative_to(os.path.realpath(data_folder()))
