"""Which manuscripts are open, and which of them a change concerns."""

import asyncio
from collections.abc import Callable, Iterator
from pathlib import Path

from keywright.lsp.job import Job
from keywright.lsp.memory import release_memory
from keywright.lsp.placement import Placement, Question, place
from keywright.lsp.watch import Services, Watch

TYPING_PAUSE = 0.1

_PLACING_PAUSE = 1.0
"""Typing seldom changes whether a file is a manuscript, so that question keeps out of the check's way."""


class Watches:
    """`on_change` is called when any findings are new or gone, with the open files that should hear of it."""

    def __init__(self, services: Services, on_change: Callable[[set[Path]], None]) -> None:
        self._services = services
        self._documents = services.documents
        self._on_change = on_change
        self._placing = Job(self._place, services.status, "can't find the manuscript")
        self._placements: dict[Path, Placement] = {}
        self._doubted: set[Path] = set()
        self._watches: dict[Path, Watch] = {}
        self._files: dict[Path, set[Path]] = {}

    def __iter__(self) -> Iterator[Watch]:
        return iter(self._watches.values())

    def opened(self, file: Path) -> None:
        self._placing.poke()
        self._recheck(file, 0)

    def changed(self, file: Path) -> None:
        self._placing.poke(_PLACING_PAUSE if self._recheck(file, TYPING_PAUSE) else TYPING_PAUSE)

    def closed(self, file: Path) -> None:
        self._placements.pop(file, None)
        self._follow_placements(set())
        self._recheck(file, 0)
        release_memory({path for watch in self for path in watch.inputs})

    def look_at_disk(self) -> None:
        """Not every editor reports changes to files, so the few that matter are looked at."""
        for watch in self:
            if not (watch.checking.busy or self._documents.unchanged(watch.inputs)):
                watch.checking.poke()
        if not (self._placing.busy or self._placing.fault) and self._questions():
            self._placing.poke()

    def search_again(self) -> None:
        for watch in self:
            watch.searching.poke()

    def close(self) -> None:
        self._placing.cancel()
        for watch in self:
            watch.close()

    def last(self, file: Path) -> Watch | None:
        """The manuscript that a file belongs to, whose check may be of older text."""
        roots = self._placements[file].roots if file in self._placements else ()
        holders = (watch for watch in self if file in watch.sources)
        return self._watches[roots[0]] if roots else next(holders, None)

    async def current(self, file: Path) -> Watch | None:
        """The same, once its check has caught up with the text."""
        while True:
            watch = self.last(file)
            if watch is None and self._placing.busy and file not in self._placements:
                self._placing.hurry()
                await self._placing.settled()
            elif watch is None or watch.is_current or (watch.checking.fault and not watch.checking.busy):
                return watch if watch and watch.report and watch.is_current else None
            else:
                if not watch.checking.busy:
                    watch.checking.poke()
                await watch.checking.settled()

    def _recheck(self, file: Path, pause: float) -> bool:
        concerned = [watch for watch in self if file in watch.inputs or file == watch.root]
        for watch in concerned:
            watch.checking.poke(pause)
        return bool(concerned)

    def _questions(self) -> list[Question]:
        """The open files whose roots may not be what we think."""
        questions = []
        for file, buffer in self._documents.buffers.items():
            earlier = None if file in self._doubted else self._placements.get(file)
            if not (earlier and earlier.text == buffer.text and self._documents.unchanged(earlier.surroundings)):
                questions.append(Question(file, self._documents.workspace_of(file), earlier))
        return questions

    async def _place(self) -> None:
        questions = self._questions()
        self._doubted.clear()
        placements = await asyncio.to_thread(place, questions, self._documents.texts())
        placements = {file: found for file, found in placements.items() if file in self._documents.buffers}
        outsiders = {file for file, found in placements.items() if not found.roots and file not in self._placements}
        self._placements |= placements
        self._follow_placements(outsiders)

    def _follow_placements(self, outsiders: set[Path]) -> None:
        """Watch exactly the roots that some open file belongs to."""
        wanted = {root for placement in self._placements.values() for root in placement.roots}
        unwanted = self._watches.keys() - wanted
        for root in unwanted:
            self._watches.pop(root).close()
            self._files.pop(root, None)
        for root in wanted - self._watches.keys():
            self._watches[root] = Watch(root, self._services, self._checked)
            self._watches[root].checking.poke()
        if unwanted or outsiders:
            self._on_change(outsiders)

    def _checked(self, watch: Watch) -> None:
        files = set(watch.sources)
        # A chapter that was included or left out may have another root now.
        if moved := (files ^ self._files.get(watch.root, files)) & self._documents.buffers.keys():
            self._doubted |= moved
            self._placing.poke()
        self._files[watch.root] = files
        self._on_change(files & self._documents.buffers.keys())
