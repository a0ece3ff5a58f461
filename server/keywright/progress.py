"""How slow work tells a front what it is doing, without knowing which front that is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int, int | None], None]
"""Takes the amount done so far and the total, if that is known."""


class Progress:
    """Reports to no one. Each front subclasses it; calls may come from any thread."""

    @contextmanager
    def task(self, title: str) -> Iterator[Advance]:
        """Show `title` while the block runs."""
        yield lambda done, total: None

    def note(self, message: str) -> None:
        """Tell the user something that is no result and stops nothing."""


SILENT = Progress()
