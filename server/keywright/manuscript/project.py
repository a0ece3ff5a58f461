"""The manuscripts of one folder tree, and which files belong to which."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType

from keywright.errors import KeywrightError
from keywright.manuscript import kinds
from keywright.manuscript.files import SUFFIXES, Files, Sources, is_markdown, real
from keywright.manuscript.model import Manuscript
from keywright.manuscript.walking import files_in, files_under

_MAGIC_COMMENT = re.compile(r"(?im)^[ \t]*%+[ ]*!\s?TEX[ ]+root[ ]*=[ ]*([^\r\n]+)")
_EMACS_MASTER = re.compile(r'%[ ]*TeX-master:[ ]*"([^"\r\n]+)"')
_CLASS = re.compile(r"\\(?:document(?:class|style)\s*(?:\[([^\[\]]*)\])?\s*(?:\{([^{}]*)\})?|begin\{document\})")
_MARKDOWN_INCLUDE = re.compile(r"\{\{<\s*include|\{include\}|\bchild\s*=")
_OWN_METADATA = re.compile(r"\ufeff?\s*(?:---|\+\+\+).{0,5000}?[\r\n](?:abstract|keywords) ?[:=]", re.DOTALL)
_PROJECT_FILES = ("_quarto.yml", "myst.yml")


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
        self._included_by: defaultdict[Path, list[Path]] = defaultdict(list)
        self._examined: set[Path] = set()
        self._searched: set[Path | None] = set()

    def read(self, root: Path) -> Manuscript:
        root = real(root)
        if root not in self._manuscripts:
            sources = Sources(self._files, root)
            if is_markdown(root):
                from keywright.manuscript.markdown.reader import read_markdown

                self._manuscripts[root] = read_markdown(sources)
            else:
                from keywright.manuscript.latex.reader import read_latex

                self._manuscripts[root] = read_latex(sources, self._keyword_commands)
        return self._manuscripts[root]

    def roots_of(self, file: Path) -> list[Path]:
        """The roots that a file is part of, the fullest first. A file that none includes is its own."""
        file = real(file)
        text = self._text(file)
        if named := self._named_root(file, text):
            return [named]
        if _OWN_METADATA.match(text) if is_markdown(file) else _is_latex_root(text):
            return [file]
        # A root is nearly always in a folder above its chapters, so the rest of the project is searched last.
        for folder in (*(parent for parent in file.parents if parent.is_relative_to(self.folder)), None):
            self._search(folder)
            if roots := [root for root in self._included_by[file] if folder is None or root.parent == folder]:
                return sorted(roots, key=lambda root: (-len(self.read(root).sources), root))
        return [file]

    def is_manuscript(self, root: Path) -> bool:
        """False for a README, notes, slides and the like. True for a file that can't be read, so that it is reported."""
        root = real(root)
        if root.suffix.lower() not in SUFFIXES or kinds.has_other_name(root):
            return False
        try:
            return kinds.is_manuscript(self.read(root))
        except KeywrightError:
            return True

    def manuscripts_under(self, folder: Path) -> list[Path]:
        found = {path for path in map(real, files_under(real(folder), self.folder)) if self._files.holds(path)}
        may_be_roots = [
            path for path in sorted(found) if is_markdown(path) or _is_latex_root(self._text(path) or r"\documentclass")
        ]
        for path in may_be_roots:
            self._examine(path)
        manuscripts = [path for path in may_be_roots if self.is_manuscript(path)]
        listed = set(manuscripts)
        return [
            path
            for path in manuscripts
            if not any(self._absorbs(root, path) for root in listed.intersection(self._included_by[path]))
        ]

    def _absorbs(self, root: Path, part: Path) -> bool:
        """Of two files that include each other, the first by name stands for both."""
        return part not in self._included_by[root] or root < part

    def _text(self, path: Path) -> str:
        with suppress(KeywrightError):
            return self._files.source(path).text
        return ""

    def _named_root(self, file: Path, text: str) -> Path | None:
        """The root that a chapter names, if that really includes it."""
        declared = _document_class(text)
        names = [
            found[1] for found in (_MAGIC_COMMENT.search(text[:2000]), _EMACS_MASTER.search(text[-2000:])) if found
        ]
        names += [declared[1]] if declared and declared[2] == "subfiles" and declared[1] else []
        for name in (name.strip().strip('"') for name in names if name.isprintable()):
            for root in (real(file.parent / name), real(file.parent / f"{name}.tex")):
                if root.suffix.lower() in SUFFIXES and self._files.holds(root):
                    return root
        return None

    def _search(self, folder: Path | None) -> None:
        """Note what the roots in one folder include; None means the whole project."""
        if folder not in self._searched:
            self._searched.add(folder)
            on_disk = files_in(folder) if folder else files_under(self.folder, self.folder)
            unsaved = (path for path in self._files.buffers if folder in (None, path.parent))
            for path in (*map(real, on_disk), *unsaved):
                self._examine(path)

    def _examine(self, path: Path) -> None:
        if path in self._examined or not self._files.holds(path):
            return
        self._examined.add(path)
        if self._may_include(path):
            with suppress(KeywrightError):
                for part in self.read(path).sources.keys() - {path}:
                    self._included_by[part].append(path)

    def _may_include(self, path: Path) -> bool:
        text = self._text(path)
        if not is_markdown(path):
            return _is_latex_root(text)
        in_project = any(self._files.holds(path.with_name(name)) for name in _PROJECT_FILES)
        return in_project or _MARKDOWN_INCLUDE.search(text) is not None


def _document_class(text: str) -> re.Match[str] | None:
    r"""The first `\documentclass` or `\begin{document}` that begins a line or follows only other commands."""
    for found in _CLASS.finditer(text):
        before = re.split(r"[\r\n]", text[max(found.start() - 200, 0) : found.start()])[-1]
        if not re.search(r"%|\\verb|\|", before):
            return (
                None
                if re.search(r"\\(?:section|chapter)\b", re.sub("%.*", "", text[: found.start()]))
                and "\\begin{" in text[: found.start()]
                else found
            )
    return None


def _is_latex_root(text: str) -> bool:
    declared = _document_class(text)
    return declared is not None and declared[2] not in ("subfiles", "standalone")
