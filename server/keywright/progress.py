"""How slow work tells a front what it is doing, without knowing which front that is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

Advance = Callable[[int, int | None], None]
"""Takes the amount done so far and the total, if that is known."""


class Progress:
    """Reports to no one. Each front subclasses it; calls may come from any thread."""

    @contextmanager
    def task(self, title: str) -> Iterator[Advance]:
        """Show `title` while the block runs."""
        yield lambda done, total: None

    def over(self, items: Sequence[Item], title: str) -> Iterator[Item]:
        """A task that advances as the items are taken."""
        with self.task(title) as advance:
            for done, item in enumerate(items, 1):
                yield item
                advance(done, len(items))

    def note(self, message: str) -> None:
        """Tell the user something that is no result and stops nothing."""


SILENT = Progress()
