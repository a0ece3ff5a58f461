"""The scorer and the finder, made on first use and kept for the life of the process."""

import threading
from dataclasses import dataclass

from keywright.backends.device import choose_device
from keywright.backends.encoders import Encoders
from keywright.progress import Progress
from keywright.related import Finder
from keywright.scoring.scorer import Scorer
from keywright.settings import DeviceChoice, Settings


@dataclass(frozen=True)
class Models:
    encoders: Encoders
    scorer: Scorer
    finder: Finder


class ModelLoader:
    def __init__(self, device: DeviceChoice | None, progress: Progress) -> None:
        self._device = device
        self._progress = progress
        self._loaded: dict[DeviceChoice, Models] = {}
        self._turn = threading.Lock()

    def get(self, settings: Settings) -> Models:
        """For a worker thread: finding a GPU takes seconds."""
        choice = self._device or settings.device
        with self._turn:
            if choice not in self._loaded:
                encoders = Encoders(choose_device(choice), self._progress)
                self._loaded[choice] = Models(encoders, Scorer(encoders), Finder(encoders, self._progress))
            return self._loaded[choice]
