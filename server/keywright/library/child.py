"""Running a long job in a process of its own, which takes its memory with it and ends when its parent does."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, Generic, TypeVar

from keywright.errors import KeywrightError
from keywright.progress import Advance, Progress
from keywright.streams import claim_stdin, claim_stdout

_Result = TypeVar("_Result")

_PROGRAM = f"from {__name__} import serve; serve()"
_IDLE_PRIORITY_CLASS = 0x40


class Child(Generic[_Result]):
    """Starts `job(*arguments, progress)`, which must be a function of a module."""

    def __init__(self, job: Callable[..., _Result], *arguments: object, idle: bool = False) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=_IDLE_PRIORITY_CLASS if idle and sys.platform == "win32" else 0,
        )
        assert self._process.stdin
        if idle and sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)
        _send(self._process.stdin, job, arguments)

    def result(self, progress: Progress) -> _Result:
        """Relay the job's progress until it ends."""
        tasks: list[tuple[ExitStack, Advance]] = []
        with self._process, ExitStack() as open_tasks, suppress(EOFError, pickle.UnpicklingError):
            assert self._process.stdout
            open_tasks.callback(self.stop)
            while True:
                match pickle.load(self._process.stdout):
                    case ("begin", title):
                        task = open_tasks.enter_context(ExitStack())
                        tasks.append((task, task.enter_context(progress.task(title))))
                    case ("advance", done, total):
                        tasks[-1][1](done, total)
                    case ("end",):
                        tasks.pop()[0].close()
                    case ("note", message):
                        progress.note(message)
                    case ("error", message):
                        raise KeywrightError(message)
                    case ("result", result):
                        return result  # type: ignore[no-any-return]
        raise KeywrightError(f"a helper process ended unexpectedly, with status {self._process.returncode}")

    def stop(self) -> None:
        self._process.kill()


def in_child(job: Callable[..., _Result], *arguments: object, progress: Progress) -> _Result:
    """Like `job(*arguments, progress)`."""
    return Child(job, *arguments).result(progress)


def serve() -> None:
    """The child's side. Only its parent writes to the pipe that it unpickles."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both processes, and is the parent's to act on.
    relay, parent = _Relay(claim_stdout()), claim_stdin()
    job, arguments = pickle.load(parent)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    try:
        relay.send("result", job(*arguments, relay))
    except KeywrightError as error:
        relay.send("error", str(error))


def _end_with(parent: IO[bytes]) -> None:
    os.read(parent.fileno(), 1)
    os._exit(1)


def _send(pipe: IO[bytes], *message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


class _Relay(Progress):
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe

    def send(self, *message: object) -> None:
        _send(self._pipe, *message)

    @contextmanager
    def task(self, title: str) -> Iterator[Advance]:
        self.send("begin", title)
        try:
            yield lambda done, total: self.send("advance", done, total)
        finally:
            self.send("end")

    def note(self, message: str) -> None:
        self.send("note", message)
