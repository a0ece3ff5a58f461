"""Working through many manuscripts in one call."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from keywright.backends.device import choose_device
from keywright.backends.encoders import Encoders
from keywright.cli.targets import Target
from keywright.progress import Progress
from keywright.settings import DeviceChoice

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_LARGE_BATCH = 200
"""About as many papers as a CPU scores in the time that torch and a GPU take to start."""

_MOST_THREADS = 4


def encoders_for(targets: Sequence[Target], device: DeviceChoice | None, progress: Progress) -> Encoders:
    choice = device or targets[0].settings.device
    return Encoders(choose_device(choice, sustained=len(targets) >= _LARGE_BATCH), progress)


def overlap(work: Callable[[_Item], _Result], items: Sequence[_Item], progress: Progress, title: str) -> list[_Result]:
    """The results in the order of the items. Encoders release the GIL, so one item is read while another is encoded."""
    if len(items) == 1:
        return [work(items[0])]
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        with progress.task(title) as advance:
            results = []
            for result in pool.map(work, items):
                results.append(result)
                advance(len(results), len(items))
            return results
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
