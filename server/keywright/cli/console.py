"""Results on stdout; messages and progress on stderr."""

import errno
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from keywright.progress import Advance, Progress
from keywright.reports.plain import as_json, printable

_PATIENCE = 0.5
"""Seconds that a task may take before it is worth showing."""


def print_text(text: str) -> None:
    """Colour reaches only a terminal. If the reader has left, as `head` does, the exit status is still the job's."""
    try:
        click.echo(text, color=False if os.environ.get("NO_COLOR") else None)
    except OSError as error:
        # Without this, Python would fail again as it flushes stdout at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a closed pipe.
            raise


def print_json(records: object) -> None:
    print_text(as_json(records))


def say(message: str) -> None:
    click.echo(printable(message), err=True)


class TerminalProgress(Progress):
    """A bar on a terminal, and one line in a log, for each task that keeps the user waiting."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    @contextmanager
    def task(self, title: str) -> Iterator[Advance]:
        with _bar(printable(title)) if sys.stderr.isatty() else self._log_line(title) as advance:
            yield advance

    def note(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            say(message)

    @contextmanager
    def _log_line(self, title: str) -> Iterator[Advance]:
        timer = threading.Timer(_PATIENCE, self.note, [f"{title}…"])
        timer.start()
        try:
            yield lambda done, total: None
        finally:
            timer.cancel()


@contextmanager
def _bar(title: str) -> Iterator[Advance]:
    from tqdm import tqdm

    with tqdm(desc=title, bar_format="{desc}: {elapsed}", leave=False, miniters=0) as bar:

        def advance(done: int, total: int | None) -> None:
            if total:
                bar.total, bar.bar_format = total, "{desc}: {percentage:3.0f}%|{bar:30}| {elapsed}<{remaining}"
            bar.update(done - bar.n)

        yield advance
