"""Encoders for training."""

from keywright.backends.device import choose_device
from keywright.backends.embedding_cache import VectorStore
from keywright.backends.encoders import Encoders
from keywright.folders import cache_folder
from keywright.progress import Progress
from keywright.settings import DeviceChoice

_SLOTS = 4_000_000
"""About 3.5 GB when full, which takes a corpus of over 100,000 papers."""


def training_encoders(device: DeviceChoice | None, progress: Progress) -> Encoders:
    """With a cache of their own, so that a corpus doesn't push the manuscripts' vectors out of theirs."""
    return Encoders(choose_device(device or "auto"), progress, VectorStore(cache_folder() / "training.sqlite", _SLOTS))
