"""Embedding the libraries while the author works."""

import threading
from collections.abc import Callable
from functools import cache

from keywright.backends.device import choose_device
from keywright.backends.encoder import Encoder
from keywright.backends.encoders import Encoders
from keywright.errors import KeywrightError
from keywright.folders import data_folder
from keywright.library import is_installed
from keywright.library.catalogue import open_library
from keywright.library.child import Child
from keywright.progress import Progress
from keywright.related.embedding import CPU_STEP, embed_libraries, embed_library, library_names, missing_rows
from keywright.related.model import load_model
from keywright.settings import Settings


class BackgroundEmbedding:
    """`on_done` is called from a thread of ours, when a search would now find more."""

    def __init__(self, progress: Progress, on_done: Callable[[], object] = lambda: None) -> None:
        self._progress = progress
        self._on_done = on_done
        self._child: Child[None] | None = None
        self._failed_on: object = None
        self._turn = threading.Lock()

    def start(self, settings: Settings) -> None:
        """Returns at once. After a failure, it tries again only once a library has changed."""
        with self._turn:
            if self._child or not settings.embed_in_background:
                return
            unfinished = _unfinished(settings)
            if unfinished and unfinished != self._failed_on:
                self._child = Child(_embed_gently, settings, idle=True)
                threading.Thread(target=self._follow, args=(self._child, unfinished), daemon=True).start()

    def stop(self) -> None:
        """What is embedded so far is kept."""
        with self._turn:
            child, self._child = self._child, None
        if child:
            child.stop()

    def _follow(self, child: Child[None], unfinished: object) -> None:
        failure = None
        try:
            child.result(self._progress)
        except KeywrightError as error:
            failure = error
        with self._turn:
            if self._child is not child:
                return
            self._child, self._failed_on = None, unfinished if failure else None
        if failure:
            self._progress.note(f"The search for related papers stays partial: {failure}")
        else:
            self._on_done()


def _unfinished(settings: Settings) -> list[str]:
    """The generations that lack vectors."""
    libraries = [open_library(name) for name in library_names(settings) if is_installed(name)]
    return [
        library.manifest.generation
        for library in libraries
        if len(missing_rows(library, load_model(settings.similarity_model)))
    ]


def _embed_gently(settings: Settings, progress: Progress) -> None:
    """On a GPU, or on one core. Of several editors one does the work, and the next takes over if it closes."""
    from filelock import FileLock

    from keywright.backends.onnx_encoder import OnnxEncoder

    @cache
    def on_one_core(name: str) -> Encoder:
        return OnnxEncoder(name, progress, threads=1)

    try:
        with FileLock(data_folder() / "libraries" / ".embedding.lock").acquire(poll_interval=1):
            device = choose_device(settings.device)
            if device.name != "cpu":
                return embed_libraries(Encoders(device, progress), settings, progress)
            for name in library_names(settings):
                embed_library(name, load_model(settings.similarity_model), on_one_core, progress, CPU_STEP)
    except OSError as error:
        raise KeywrightError(f"can't write to {data_folder()} ({error.strerror})") from error
