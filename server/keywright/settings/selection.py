"""Which manuscripts to check, given what the settings say of the root and of excluded paths."""

from pathlib import Path

from keywright.manuscript import Project
from keywright.settings.model import Settings


def is_excluded(path: Path, settings: Settings) -> bool:
    if not (settings.exclude and settings.file and path.is_relative_to(settings.file.parent)):
        return False
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(settings.exclude).match_file(path.relative_to(settings.file.parent))


def roots_for(file: Path, project: Project, settings: Settings) -> list[Path]:
    """The root that the settings name, if it includes `file`; else those that the project finds."""
    if settings.root and (file == settings.root or file in project.read(settings.root).sources):
        return [settings.root]
    return project.roots_of(file)


def wanted_roots(file: Path, project: Project, settings: Settings) -> list[Path]:
    """The roots to check after a change to `file`: none for a README or an excluded draft."""
    return [
        root
        for root in roots_for(file, project, settings)
        if root == settings.root or (project.is_manuscript(root) and not is_excluded(root, settings))
    ]
