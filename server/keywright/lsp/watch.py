"""One manuscript, kept checked. Its keywords come first, so that they never wait for a library."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from keywright.check import Report, check, refusal, wants_libraries
from keywright.errors import KeywrightError
from keywright.lsp.documents import Documents, State
from keywright.lsp.job import Job, OutdatedError
from keywright.lsp.libraries import Libraries
from keywright.lsp.models import ModelLoader
from keywright.lsp.reading import Reading, read
from keywright.lsp.status import Status
from keywright.manuscript import Manuscript, Source
from keywright.related import Related
from keywright.rules import Finding
from keywright.scoring.scorer import Scorer
from keywright.settings import Settings

PAPERS_SHOWN = 5

_SEARCH_PAUSE = 0.5

# Two, so that a manuscript that waits for its encoder doesn't hold up the others.
_checkers = ThreadPoolExecutor(2)
_searcher = ThreadPoolExecutor(1)


@dataclass(frozen=True)
class Services:
    documents: Documents
    status: Status
    models: ModelLoader
    libraries: Libraries


class Watch:
    """`on_change` is called when the findings or the papers are new."""

    def __init__(self, root: Path, services: Services, on_change: Callable[["Watch"], None]) -> None:
        self.root = root
        self._services = services
        self._on_change = on_change
        self.checking = Job(self._check, services.status, "can't check")
        self.searching = Job(self._search, services.status, "can't find papers")
        self.inputs: Mapping[Path, State] = {}
        """What the findings came from, as it was then."""
        self.sources: Mapping[Path, Source] = {}
        self.findings: tuple[Finding, ...] = ()
        self.report: Report | None = None
        self.settings = Settings()
        self.project = root.parent
        self.related: Related | None = None
        self._searched_for: object = None
        self._has_near_copy = False
        self._fork = lru_cache(maxsize=1)(Scorer.fork)

    @property
    def is_current(self) -> bool:
        """Whether the last check saw the open files as they are now."""
        return bool(self.inputs) and self._services.documents.unedited(self.inputs)

    @property
    def is_searched(self) -> bool:
        """Whether `related` is for the title and the abstract as last checked."""
        return self.report is not None and self._searched_for == _query(self.report.manuscript)

    async def read(self) -> Reading:
        """The manuscript as it is now, without waiting for a check."""
        documents = self._services.documents
        workspace = documents.workspace_of(self.root)
        return await asyncio.to_thread(read, self.root, workspace, documents.texts(), self.inputs)

    def close(self) -> None:
        self.checking.cancel()
        self.searching.cancel()
        self._services.status.recover(self)
        # The jobs and the watch refer to each other, so the text would otherwise stay until a full collection.
        self.inputs, self.sources, self.report, self.findings = {}, {}, None, ()
        self._fork.cache_clear()

    async def _check(self) -> None:
        reading = await self.read()
        self._require(reading)
        status, manuscript = self._services.status, reading.manuscript
        if reading.settings_error:
            status.fail(self, "wrong settings", reading.settings_error)
        else:
            status.recover(self)
        if isinstance(manuscript, KeywrightError):
            deleted = reading.inputs[self.root] is None
            self._adopt(reading, None, () if deleted else refusal(self.root, manuscript, reading.settings))
            return
        try:
            loop = asyncio.get_running_loop()
            report = await loop.run_in_executor(_checkers, self._judge, manuscript, reading.settings)
        except Exception:
            self._has_near_copy = False
            self._adopt(reading, None, ())
            raise
        self._require(reading)
        self.searching.poke(_SEARCH_PAUSE if self.report else 0)
        self._adopt(reading, report, report.findings)

    def _judge(self, manuscript: Manuscript, settings: Settings) -> Report:
        status = self._services.status
        with nullcontext() if status.device else status.task("Loading the models"):
            models = self._services.models.get(settings)
            # A near-copy, once found, is looked for with each check, or its underline would blink at every edit.
            finder = models.finder if self._has_near_copy else None
            report = check(manuscript, settings, self._fork(models.scorer), finder)
        status.use(models.encoders.device)
        return report

    def _require(self, reading: Reading) -> None:
        if not self._services.documents.unchanged(reading.inputs):
            raise OutdatedError

    def _adopt(self, reading: Reading, report: Report | None, findings: tuple[Finding, ...]) -> None:
        self.inputs, self.settings, self.project = reading.inputs, reading.settings, reading.project
        self.sources = reading.manuscript.sources if isinstance(reading.manuscript, Manuscript) else {}
        self.report, self.findings = report, findings
        self._on_change(self)

    async def _search(self) -> None:
        if not self.report:
            return
        manuscript, settings = self.report.manuscript, self.settings
        related, has_near_copy = None, False
        try:
            if self._services.libraries.prepare(settings):
                loop = asyncio.get_running_loop()
                related, has_near_copy = await loop.run_in_executor(_searcher, self._find, manuscript, settings)
        finally:
            self.related, self._searched_for = related, _query(manuscript)
        if has_near_copy and not self._has_near_copy:
            self.checking.poke()
        self._has_near_copy = has_near_copy
        self._services.status.notify("keywright/checked")

    def _find(self, manuscript: Manuscript, settings: Settings) -> tuple[Related | None, bool]:
        finder = self._services.models.get(settings).finder
        if not finder.library_names(settings):
            return None, False
        related = finder.related(manuscript, settings, top=PAPERS_SHOWN)
        has_near_copy = wants_libraries(settings) and bool(finder.near_copies(manuscript, settings))
        self._services.libraries.embed(settings)
        return related, has_near_copy


def _query(manuscript: Manuscript) -> object:
    passages = (manuscript.title, *manuscript.abstracts)
    return [passage.text for passage in passages if passage], manuscript.cited_keys
