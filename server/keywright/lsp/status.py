"""Telling the user what the server is doing and what is wrong."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from keywright.backends.device import Device
from keywright.errors import KeywrightError
from keywright.lsp.capabilities import capability
from keywright.lsp.markup import inert
from keywright.progress import Advance, Progress

_REPORT_INTERVAL = 0.25

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Task:
    title: str
    percentage: int | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    def advance(self, done: int, total: int | None) -> None:
        self.percentage = min(100, 100 * done // total) if total else None


class Status(Progress):
    """`task`, `note` and `use` may be called from any thread, the rest only on the event loop."""

    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._loop = asyncio.get_running_loop()
        self._tasks: dict[_Task, asyncio.Task[None]] = {}
        self._faults: dict[object, tuple[str, str]] = {}
        self.device: Device | None = None
        self._sent: dict[str, str] | None = None
        self.notifies = False
        """Whether the client asked for our own notifications, which plain LSP clients would warn of."""

    @contextmanager
    def task(self, title: str) -> Iterator[Advance]:
        task = _Task(inert(title))
        self._loop.call_soon_threadsafe(self._begin, task)
        try:
            yield task.advance
        finally:
            self._loop.call_soon_threadsafe(task.ended.set)

    def note(self, message: str) -> None:
        self._loop.call_soon_threadsafe(self.say, message)

    def say(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, inert(f"Keywright: {message}")))

    def fail(self, topic: object, summary: str, error: Exception) -> None:
        """Show a fault once, however often and on however many topics it comes back, until `recover`."""
        message = str(error) if isinstance(error, KeywrightError) else f"{summary} ({error!r}); the log has details"
        if message not in (known for _, known in self._faults.values()):
            _log.error(message, exc_info=None if isinstance(error, KeywrightError) else error)
            self.say(message, types.MessageType.Warning)
        self._faults[topic] = (summary, message)
        self.send()

    def recover(self, topic: object) -> None:
        self._faults.pop(topic, None)
        self.send()

    def fault(self, topic: object) -> str | None:
        return self._faults[topic][1] if topic in self._faults else None

    def use(self, device: Device) -> None:
        self.device = device
        self._loop.call_soon_threadsafe(self.send)

    def notify(self, method: str, params: object = None) -> None:
        if self.notifies:
            self._server.protocol.notify(method, params)

    def _begin(self, task: _Task) -> None:
        self._tasks[task] = self._loop.create_task(self._follow(task))
        self.send()

    async def _follow(self, task: _Task) -> None:
        if capability(self._server, "window.work_done_progress"):
            with suppress(JsonRpcException):  # A client may refuse the token.
                await self._show_progress(task)
        await task.ended.wait()
        del self._tasks[task]
        self.send()

    async def _show_progress(self, task: _Task) -> None:
        progress, token, shown = self._server.work_done_progress, str(uuid4()), 0
        await progress.create_async(token)
        progress.begin(token, types.WorkDoneProgressBegin(title=task.title, percentage=shown))
        while not task.ended.is_set():
            if task.percentage and task.percentage > shown:
                shown = task.percentage
                progress.report(token, types.WorkDoneProgressReport(percentage=shown, message=f"{shown}%"))
            await asyncio.sleep(_REPORT_INTERVAL)
        progress.end(token, types.WorkDoneProgressEnd())

    def send(self) -> None:
        status = dict(zip(("state", "summary", "detail"), self._describe(), strict=True))
        if status != self._sent:
            self._sent = status
            self.notify("keywright/status", status)

    def _describe(self) -> tuple[str, str, str]:
        if self._faults:
            return "error", *next(iter(self._faults.values()))
        if self._tasks:
            return "loading", "loading", "\n".join(task.title for task in self._tasks)
        if self.device:
            name = self.device.name.upper()
            return "ready", f"ready ({name})", f"The models run on {name}: {self.device.reason}"
        return "ready", "ready", "Waiting for a manuscript"
