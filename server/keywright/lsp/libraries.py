"""Fetching, updating and embedding libraries while the author writes: in child processes, to stay small and quick."""

import asyncio
from collections.abc import Callable

from keywright import library
from keywright.library import in_child
from keywright.lsp.job import Job
from keywright.lsp.status import Status
from keywright.related import BackgroundEmbedding
from keywright.settings import Settings


class Libraries:
    def __init__(self, status: Status, on_change: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        self._status = status
        self._on_change = on_change
        self._fetching = Job(self._fetch_acl, status, "no ACL library")
        self._embedding = BackgroundEmbedding(status, on_done=lambda: loop.call_soon_threadsafe(on_change))

    def prepare(self, settings: Settings) -> bool:
        """Start fetching the Anthology if these settings want it. Returns whether a search can do without waiting."""
        if library.is_installed(library.ACL):
            self._status.recover(self._fetching)
            return True
        named = library.ACL in (settings.libraries or ())
        if (named or settings.libraries is None) and not (self._fetching.busy or self._fetching.fault):
            self._fetching.poke()
        return not named

    def embed(self, settings: Settings) -> None:
        if settings.embed_in_background:
            self._embedding.start(settings)
        else:
            self._embedding.stop()

    def why_none(self) -> str:
        if self._fetching.fault:
            return f"No library to search: {self._fetching.fault}."
        if self._fetching.busy:
            return "The ACL Anthology is being fetched; papers will be listed in about a minute."
        return "No library to search: see the setting `libraries`."

    async def update(self) -> list[str]:
        """Returns the names of the libraries that changed."""
        try:
            return await asyncio.to_thread(self._update_all)
        finally:
            self._on_change()

    def _update_all(self) -> list[str]:
        if names := library.installed_names():
            return [name for name in names if in_child(library.update, name, progress=self._status)]
        in_child(library.ensure_acl, progress=self._status)
        return [library.ACL]

    async def _fetch_acl(self) -> None:
        await asyncio.to_thread(in_child, library.ensure_acl, progress=self._status)
        self._on_change()
