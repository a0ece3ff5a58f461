"""Work that is asked for more often than it needs doing."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from keywright.lsp.status import Status

_FIRST_RETRY = 2.0
_LAST_RETRY = 1800.0


class OutdatedError(Exception):
    """The work's input changed under it, so it must start again."""


class Job:
    """Runs its work after a pause and never twice at once. A failure is shown once, and tried again ever later."""

    def __init__(self, work: Callable[[], Awaitable[None]], status: Status, failure: str) -> None:
        self._work = work
        self._status = status
        self._failure = failure
        self._loop = asyncio.get_running_loop()
        self._due: float | None = None
        self._poked = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._retry_delay = _FIRST_RETRY

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def fault(self) -> str | None:
        return self._status.fault(self)

    def poke(self, pause: float = 0) -> None:
        """Run once no other poke has come for `pause` seconds."""
        self._due = self._loop.time() + pause
        self._poked.set()
        if not self.busy:
            self._task = self._loop.create_task(self._run())

    def hurry(self) -> None:
        """Cut a pause short."""
        if self._due is not None:
            self.poke()

    async def settled(self) -> None:
        if self._task and self.busy:
            await asyncio.wait([self._task])

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None  # A cancelled task keeps its frames, and the manuscript in them.
        self._forget_failure()

    async def _run(self) -> None:
        while self._due is not None:
            if self._due > self._loop.time():
                self._poked.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._due):
                        await self._poked.wait()
            else:
                self._due = None
                await self._attempt()

    async def _attempt(self) -> None:
        try:
            await self._work()
        except OutdatedError:
            self._due = self._due or self._loop.time()
        except Exception as error:  # Whatever it is, the other jobs go on.
            self._status.fail(self, self._failure, error)
            self._retry = self._retry or self._loop.call_later(self._retry_delay, self._try_again)
        else:
            self._forget_failure()

    def _try_again(self) -> None:
        self._retry, self._retry_delay = None, min(3 * self._retry_delay, _LAST_RETRY)
        self.poke()

    def _forget_failure(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry, self._retry_delay = None, _FIRST_RETRY
        self._status.recover(self)
