import sys
import threading
from contextlib import contextmanager

import psutil
import pytest

from keywright import library
from keywright.errors import KeywrightError
from keywright.library.catalogue import folder_of, open_library
from keywright.progress import SILENT, Progress
from keywright.related import BackgroundEmbedding, embed_libraries, summaries
from keywright.related.embedding import CPU_STEP
from keywright.settings import Settings

from ..library.exports import numbered

DEFAULTS = Settings(device="cpu")
PATIENCE = 120


class Watcher(Progress):
    def __init__(self, on_advance=lambda done: None):
        self.on_advance, self.steps, self.notes, self.noted = on_advance, [], [], threading.Event()

    @contextmanager
    def task(self, title):
        yield lambda done, total: (self.steps.append(done), self.on_advance(done))

    def note(self, message):
        self.notes.append(message)
        self.noted.set()


def embedded():
    return summaries(DEFAULTS)[0].embedded


def block_the_vectors():
    (folder_of("mine") / open_library("mine").manifest.generation / "vectors").touch()


def test_an_interrupted_embedding_goes_on_where_it_stopped(install, encoders):
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    install(numbered(CPU_STEP + 10))
    with pytest.raises(KeyboardInterrupt):
        embed_libraries(encoders, DEFAULTS, Watcher(interrupt))
    watcher = Watcher()
    embed_libraries(encoders, DEFAULTS, watcher)
    assert (watcher.steps, embedded()) == ([CPU_STEP], CPU_STEP + 10)


def test_an_embedding_follows_its_library_through_an_update(install, encoders):
    export = install(numbered(5))
    export.write_text(numbered(8))
    embed_libraries(encoders, DEFAULTS, Watcher(lambda done: library.update("mine", SILENT)))
    assert embedded() == 8


def test_a_store_that_can_not_be_written_is_named(install, encoders):
    install()
    block_the_vectors()
    with pytest.raises(KeywrightError, match="can't store the vectors of the library mine"):
        embed_libraries(encoders, DEFAULTS, SILENT)


def test_two_editors_embed_in_the_background_once(install):
    install(numbered(150))
    watcher, done = Watcher(), threading.Semaphore(0)
    for _ in range(2):
        BackgroundEmbedding(watcher, done.release).start(DEFAULTS)
    assert all(done.acquire(timeout=PATIENCE) for _ in range(2))
    assert (watcher.steps, watcher.notes, embedded()) == ([0], [], 150)


def test_the_background_work_is_idle_and_can_be_turned_off_or_stopped(install):
    install(numbered(2_000))
    watcher, before = Watcher(), set(psutil.Process().children())
    background = BackgroundEmbedding(watcher)
    background.start(Settings(embed_in_background=False))
    assert set(psutil.Process().children()) <= before
    background.start(DEFAULTS)
    background.start(DEFAULTS)
    (child,) = set(psutil.Process().children()) - before
    assert child.nice() == (psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)
    background.stop()
    child.wait(PATIENCE)
    assert embedded() < 2_000
    assert watcher.notes == []


def test_a_failure_in_the_background_is_told_once(install):
    install()
    block_the_vectors()
    watcher, before = Watcher(), set(psutil.Process().children())
    background = BackgroundEmbedding(watcher)
    background.start(DEFAULTS)
    assert watcher.noted.wait(PATIENCE)
    background.start(DEFAULTS)
    assert set(psutil.Process().children()) <= before
    assert "can't store the vectors" in watcher.notes[0]
