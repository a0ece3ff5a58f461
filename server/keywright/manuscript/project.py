"""The manuscripts of one folder tree, and which files belong to which."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

from keywright.errors import KeywrightError
from keywright.manuscript import kinds
from keywright.manuscript.files import BOOK_FILES, SUFFIXES, Files, Sources, is_markdown, real
from keywright.manuscript.latex.roots import named_roots, root_marks
from keywright.manuscript.limits import MAX_NESTING, LimitError
from keywright.manuscript.model import Manuscript
from keywright.manuscript.walking import files_in, files_under

_MARKDOWN_INCLUDE = re.compile(r"\{\{<\s*include|\{include\}|child\s*=|#\| *child:")
_OWN_METADATA = re.compile(r"\ufeff?\s*+(?:---|\+\+\+).{0,20000}?[\r\n](?:abstract|keywords) ?[:=]", re.DOTALL)


def project_folder(path: Path, workspace: Path | None = None) -> Path:
    """What a manuscript may read: its git repository, else the workspace if that holds it, else its own folder."""
    path = real(path)
    folder = path if path.is_dir() else path.parent
    for parent in (folder, *folder.parents):
        with suppress(OSError):
            if (parent / ".git").exists():
                return parent
    return real(workspace) if workspace and folder.is_relative_to(real(workspace)) else folder


class Project:
    """A view for one call: it reads each file once, and doesn't notice later changes."""

    def __init__(
        self, folder: Path, buffers: Mapping[Path, str] = MappingProxyType({}), keyword_commands: Iterable[str] = ()
    ) -> None:
        self._files = Files(folder, buffers)
        self.folder = self._files.folder
        self._keyword_commands = tuple(keyword_commands)
        self._manuscripts: dict[Path, Manuscript] = {}
        self._included_by: defaultdict[Path, set[Path]] = defaultdict(set)
        self._examined: set[Path] = set()
        self._searched: set[Path | None] = set()

    def read(self, root: Path) -> Manuscript:
        root = real(root)
        if root not in self._manuscripts:
            try:
                self._manuscripts[root] = self._read(Sources(self._files, root))
            except RecursionError:  # Macros can nest groups deeper than any file does.
                raise LimitError(root, MAX_NESTING, "levels of nesting") from None
        return self._manuscripts[root]

    def _read(self, sources: Sources) -> Manuscript:
        if is_markdown(sources.root):
            from keywright.manuscript.markdown.reader import read_markdown

            return read_markdown(sources)
        from keywright.manuscript.latex.reader import read_latex

        return read_latex(sources, self._keyword_commands)

    def roots_of(self, file: Path) -> list[Path]:
        """The roots that a file is part of, the fullest first. A file that none includes is its own."""
        file = real(file)
        text = self._text(file)
        if _OWN_METADATA.match(text) if is_markdown(file) else root_marks(file, text) == 2:
            return [file]
        for name in named_roots(text):
            for root in (real(file.parent / name), real(file.parent / f"{name}.tex")):
                self._examine(root)
                if root in self._included_by[file]:
                    return [root]
        for roots in self._roots_by_distance(file):
            if roots:
                return sorted(roots, key=lambda root: (-len(self.read(root).sources), root))
        return [file]

    def _roots_by_distance(self, file: Path) -> Iterator[Iterable[Path]]:
        """A root is nearly always in a folder above its chapters, so the rest of the project is searched last."""
        for folder in file.parents:
            if folder.is_relative_to(self.folder):
                self._search(folder)
                yield [root for root in self._included_by[file] if root.parent == folder]
        if not kinds.has_other_name(file):
            self._search(None)
            yield self._included_by[file]

    def is_manuscript(self, root: Path) -> bool:
        """False for a README, notes, slides and the like. True for an unreadable file, so that it is reported."""
        root = real(root)
        if root.suffix.lower() not in SUFFIXES or kinds.has_other_name(root):
            return False
        try:
            return kinds.is_manuscript(self.read(root))
        except KeywrightError:
            return True

    def manuscripts_under(self, folder: Path) -> list[Path]:
        """The root of each, by name."""
        found = filter(self._files.holds, map(real, files_under(real(folder), self.folder)))
        roots = {path for path in found if self._may_be_root(path) and self.is_manuscript(path)}
        for root in roots:
            self._examine(root)
        return sorted(root for root in roots - kinds.renderings(roots) if not self._is_part_of(root, roots))

    def _may_be_root(self, path: Path) -> bool:
        try:
            return is_markdown(path) or root_marks(path, self._files.source(path).text) > 0
        except KeywrightError:
            return True

    def _is_part_of(self, file: Path, roots: set[Path]) -> bool:
        """Of two files that include each other, the first by name stands for both."""
        return any(file not in self._included_by[root] or root < file for root in roots & self._included_by[file])

    def _text(self, path: Path) -> str:
        with suppress(KeywrightError):
            return self._files.source(path).text
        return ""

    def _search(self, folder: Path | None) -> None:
        """Examine the files of one folder; None means the whole project."""
        if folder not in self._searched:
            self._searched.add(folder)
            on_disk = files_in(folder) if folder else files_under(self.folder, self.folder)
            unsaved = (path for path in self._files.buffers if folder in (None, path.parent))
            for path in (*map(real, on_disk), *unsaved):
                self._examine(path)

    def _examine(self, path: Path) -> None:
        """If a file may be the root of others, note which."""
        if path in self._examined or path.suffix.lower() not in SUFFIXES or not self._files.holds(path):
            return
        self._examined.add(path)
        if self._may_include(path):
            with suppress(KeywrightError):
                for part in self.read(path).sources.keys() - {path}:
                    self._included_by[part].add(path)

    def _may_include(self, path: Path) -> bool:
        text = self._text(path)
        if not is_markdown(path):
            return root_marks(path, text) > 0
        in_book = any(self._files.holds(path.with_name(name)) for name in BOOK_FILES)
        return in_book or _MARKDOWN_INCLUDE.search(text) is not None
