"""The editor's open buffers, and the translation between its URIs and positions and our paths and offsets."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from keywright.manuscript import LineIndex, Span

State = str | tuple[int, int, int] | None
"""What changes when a file does: an open one's text, a closed one's times and size, or its absence."""

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_ESCAPED_LETTERS = re.compile("(?:%[89A-F][0-9A-F])+", re.IGNORECASE)

_lines = lru_cache(maxsize=16)(LineIndex)


@dataclass(frozen=True)
class Buffer:
    uri: str
    version: int
    text: str


class Documents:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self.buffers: dict[Path, Buffer] = {}
        self.for_emacs = False

    def path_of(self, uri: str) -> Path | None:
        """One path for all spellings of a file's URI, with links resolved as the readers do. None if it is no file."""
        if opened := self._opened_as(uri):
            return opened
        path = to_fs_path(uri)
        return Path(os.path.realpath(path)) if path else None

    def put(self, uri: str, version: int, text: str) -> Path | None:
        if path := self.path_of(uri):
            # JSON can carry half of a surrogate pair, which no encoder takes.
            self.buffers[path] = Buffer(uri, version, _HALF_A_CHARACTER.sub("\ufffd", text))
        return path

    def close(self, uri: str) -> Path | None:
        if path := self._opened_as(uri):
            del self.buffers[path]
        return path

    def texts(self) -> dict[Path, str]:
        """A snapshot that another thread may read."""
        return {path: buffer.text for path, buffer in self.buffers.items()}

    def unchanged(self, inputs: Mapping[Path, State]) -> bool:
        return states(inputs, {path: self.buffers[path].text for path in inputs if path in self.buffers}) == inputs

    def unedited(self, inputs: Mapping[Path, State]) -> bool:
        """The same for open files alone. Beside a running check, each look at the disk costs a wait for the GIL."""
        return all(
            self.buffers[path].text == state if path in self.buffers else not isinstance(state, str)
            for path, state in inputs.items()
        )

    def workspace_of(self, path: Path) -> Path | None:
        """The innermost workspace folder that holds a file."""
        return max((folder for folder in self._folders() if path.is_relative_to(folder)), default=None)

    def uri_of(self, path: Path) -> str:
        """As the editor spells it, so that it opens no second buffer on a file that it reaches through a link."""
        if path in self.buffers:
            uri = self.buffers[path].uri
        else:
            folder = self.workspace_of(path)
            uri = (self._folders()[folder] / path.relative_to(folder) if folder else path).as_uri()
        # Emacs 30 doesn't decode its own escapes as UTF-8, and would drop the findings of a file with a Russian name.
        return _ESCAPED_LETTERS.sub(lambda escapes: unquote(escapes[0]), uri) if self.for_emacs else uri

    def offset(self, text: str, position: types.Position) -> int:
        return _lines(text).offset(position.line, position.character, self._encoding)

    def position(self, text: str, offset: int) -> types.Position:
        return types.Position(*_lines(text).position(offset, self._encoding))

    def range(self, text: str, span: Span) -> types.Range:
        return types.Range(self.position(text, span.start), self.position(text, span.end))

    @property
    def _encoding(self) -> str:
        return types.PositionEncodingKind(self._server.workspace.position_encoding).value

    def _opened_as(self, uri: str) -> Path | None:
        return next((path for path, buffer in self.buffers.items() if buffer.uri == uri), None)

    def _folders(self) -> dict[Path, Path]:
        """Each workspace folder with links resolved, and as the editor knows it."""
        workspace = self._server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        return {Path(os.path.realpath(path)): Path(path).absolute() for path in map(to_fs_path, uris) if path}


def states(paths: Iterable[Path], buffers: Mapping[Path, str]) -> dict[Path, State]:
    return {path: buffers[path] if path in buffers else _disk_state(path) for path in paths}


def _disk_state(path: Path) -> State:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
