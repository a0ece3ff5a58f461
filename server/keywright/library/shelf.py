"""The libraries that a process has open, kept current."""

import threading
from collections.abc import Sequence
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.library.catalogue import ACL, open_library, update
from keywright.library.child import in_child
from keywright.library.generation import Library
from keywright.library.stamp import is_url, local_stamp
from keywright.progress import Progress


class Shelf:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._open: dict[str, Library] = {}
        self._failed: dict[str, dict[str, str]] = {}
        self._turn = threading.Lock()

    def libraries(self, names: Sequence[str]) -> list[Library]:
        """A library whose file or folder has changed is indexed again first."""
        with self._turn:
            self._open = {name: library for name, library in self._open.items() if library.exists()}
            for name in names:
                self._open[name] = self._refreshed(open_library(name, self._open.get(name)))
            return [self._open[name] for name in names]

    def _refreshed(self, library: Library) -> Library:
        source = library.manifest.source
        # The Anthology takes too long to index unasked. A source that has gone, as on a USB stick, is no change.
        if library.name == ACL or is_url(source) or not Path(source).exists():
            return library
        stamp = local_stamp(Path(source))
        if stamp in (library.manifest.stamp, self._failed.get(library.name)):
            return library
        try:
            in_child(update, library.name, progress=self._progress)  # A server stays small and quick meanwhile.
        except KeywrightError as error:
            self._failed[library.name] = stamp
            self._progress.note(str(error))
        return open_library(library.name, library)
