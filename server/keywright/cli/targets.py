"""From the paths on a command line to the manuscripts that they mean, each with its settings."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.manuscript import SUFFIXES, Manuscript, Project, project_folder
from keywright.settings import Settings
from keywright.settings.lookup import find_settings, load_settings
from keywright.settings.selection import is_excluded, roots_for, wanted_roots


@dataclass(frozen=True)
class Target:
    root: Path
    settings: Settings
    project: Project

    def read(self, *, dismissals: bool = True) -> Manuscript:
        if self.root.suffix.lower() not in SUFFIXES:
            raise KeywrightError(f"{self.root} is not a LaTeX or Markdown file ({', '.join(sorted(SUFFIXES))})")
        manuscript = self.project.read(self.root)
        return manuscript if dismissals else replace(manuscript, dismissals=())


def find_targets(paths: Sequence[Path], config: Path | None = None) -> list[Target]:
    """Each manuscript once, in the order of the paths. A chapter means its manuscript, and a folder all in it."""
    paths = paths or [Path()]
    search = _Search(config)
    targets = search.targets(root for path in paths for root in search.roots(_resolved(path)))
    if not targets:
        where = ", ".join(str(path.resolve()) for path in paths)
        raise KeywrightError(f"found no LaTeX or Markdown manuscript in {where}; to check a file anyway, name it")
    return targets


def find_changed_targets(files: Sequence[Path], config: Path | None = None) -> list[Target]:
    """The manuscripts that these files are part of, which may be none."""
    search = _Search(config)
    return search.targets(root for file in files for root in search.changed_roots(_resolved(file)))


def settings_here(config: Path | None = None) -> Settings:
    """For a command that has no manuscript."""
    return load_settings(config) if config else find_settings(Path.cwd(), Path.cwd())


def _resolved(path: Path) -> Path:
    """A CI job names paths in a stranger's checkout, so a link there may not lead out of it."""
    real, checkout = path.resolve(), project_folder(Path.cwd())
    looks_inside = Path(os.path.normpath(path.absolute())).is_relative_to(checkout)
    if looks_inside and not real.is_relative_to(checkout) and (checkout / ".git").exists():
        raise KeywrightError(f"{path} is a link that leads out of the repository; to check its target, name that")
    return real


class _Search:
    """Reads each folder's settings, and searches each project for roots, once."""

    def __init__(self, config: Path | None) -> None:
        self._here = Path.cwd().resolve()
        chosen = load_settings(config) if config else None
        self._settings_in = cache(lambda folder: chosen or find_settings(folder, self._here))
        self._project = cache(lambda folder, commands: Project(folder, keyword_commands=commands))

    def targets(self, roots: Iterable[Path]) -> list[Target]:
        return [Target(root, self._settings(root), self._project_of(root)) for root in dict.fromkeys(roots)]

    def roots(self, path: Path) -> Iterable[Path]:
        if path.is_dir():
            return self._roots_under(path)
        return roots_for(path, self._project_of(path), self._settings(path))

    def changed_roots(self, path: Path) -> Iterable[Path]:
        if path.is_dir():
            return self._roots_under(path)
        return wanted_roots(path, self._project_of(path), self._settings(path))

    def _roots_under(self, folder: Path) -> Iterator[Path]:
        if (named := self._settings(folder).root) and named.is_relative_to(folder):
            yield named
        for root in self._project_of(folder).manuscripts_under(folder):
            settings = self._settings(root)
            if not is_excluded(root, settings) and not is_excluded(root, self._settings(folder)):
                yield from self.roots(root) if settings.root else [root]

    def _settings(self, path: Path) -> Settings:
        return self._settings_in(path if path.is_dir() else path.parent)

    def _project_of(self, path: Path) -> Project:
        return self._project(project_folder(path, self._here), self._settings(path).keyword_commands)
