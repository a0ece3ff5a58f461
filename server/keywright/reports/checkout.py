"""Paths as GitHub reads them: from the top of the repository, whatever folder a step runs in."""

import os
from pathlib import Path

from keywright.reports.plain import shown_path


def path_in_checkout(file: Path) -> str:
    """Outside GitHub Actions, the working folder stands for the repository."""
    workspace = os.environ.get("GITHUB_WORKSPACE")
    top = Path(workspace).resolve() if workspace else None
    if not (top and file.is_relative_to(top)):
        return shown_path(file)
    # A workflow may check out into a folder of the workspace. The outermost, as a submodule has a .git too.
    folders = (folder for folder in reversed(file.parents) if folder.is_relative_to(top))
    return file.relative_to(next((folder for folder in folders if (folder / ".git").exists()), top)).as_posix()
