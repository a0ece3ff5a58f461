"""Work on a file that needn't be done again while the file stays as it is."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Container, Sized
from pathlib import Path
from typing import Any, Generic, TypeVar

Content = TypeVar("Content", bound=Sized)
Result = TypeVar("Result")

_BUDGET = 3_000_000


class PerFile(Generic[Content, Result]):
    """Remembers the result for the latest content of the latest files, up to a budget for their total length."""

    def __init__(self, work: Callable[[Path, Content], Result]) -> None:
        self._work = work
        self._kept: OrderedDict[Path, tuple[Content, Result]] = OrderedDict()
        self._length = 0
        self._lock = threading.Lock()
        _MEMOS.append(self)

    def __call__(self, path: Path, content: Content) -> Result:
        entry = self._kept.get(path)
        if entry is None or entry[0] != content:
            entry = (content, self._work(path, content))
        with self._lock:
            replaced = self._kept.pop(path, None)
            self._kept[path] = entry
            self._length += _weight(content) - (_weight(replaced[0]) if replaced else 0)
            while self._length > _BUDGET:
                _, (dropped, _) = self._kept.popitem(last=False)
                self._length -= _weight(dropped)
        return entry[1]

    def keep_only(self, paths: Container[Path]) -> None:
        with self._lock:
            self._kept = OrderedDict((path, entry) for path, entry in self._kept.items() if path in paths)
            self._length = sum(_weight(content) for content, _ in self._kept.values())


_MEMOS: list[PerFile[Any, Any]] = []


def forget_files(*, except_for: Container[Path]) -> None:
    """For a process that runs all week, so that it holds only what is being worked on."""
    for memo in _MEMOS:
        memo.keep_only(except_for)


def _weight(content: Sized) -> int:
    return len(content) + 1000  # even an empty file takes room
