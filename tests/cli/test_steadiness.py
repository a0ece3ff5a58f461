"""Commands that run out of room, or meet Ctrl-C, in the middle of their work."""

import signal
import time
from itertools import islice

import pytest

from keywright import library
from keywright.backends.tagger import TAGS
from keywright.library.catalogue import folder_of
from keywright.progress import SILENT
from keywright.related import summaries
from keywright.related.embedding import CPU_STEP
from keywright.settings import Settings

from ..drafts import FLAWED, latex, run, write
from ..faults import complaint, finished, posix_only, started
from ..library.exports import numbered, papers_in, serving
from ..training.test_keywords import lines, record

pytestmark = posix_only


@pytest.fixture
def install(home, tmp_path):
    def add(papers):
        write(tmp_path, {"mine.bib": numbered(papers)})
        library.add("mine", str(tmp_path / "mine.bib"), SILENT)

    return add


def embedded():
    return summaries(Settings())[0].embedded


def interrupt(folder, *arguments, when):
    """Send Ctrl-C once the work is under way."""
    with started(folder, *arguments) as process:
        try:
            while not when():
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=20)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in errors) == (130, False), errors


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_cache_without_room_changes_no_finding(home, tmp_path, room):
    write(tmp_path, {"paper.tex": latex(FLAWED)})
    assert finished(tmp_path, "check", room=room) == run(tmp_path, "check")


def test_a_download_without_room_installs_nothing(home, tmp_path):
    with serving() as site:
        site.publish(numbered(500).encode())
        assert "make room" in complaint(finished(tmp_path, "library", "add", "mine", site.url, room=10_000))
    assert not folder_of("mine").exists()


def test_embedding_without_room_says_so_and_can_go_on(install, tmp_path):
    install(20)
    assert "make room" in complaint(finished(tmp_path, "library", "embed", room=1_000))
    assert run(tmp_path, "library", "embed").status == 0
    assert embedded() == 20


def test_a_report_without_room_is_never_a_pass(tmp_path):
    write(tmp_path, {"paper.tex": latex()})
    assert "too large" in complaint(finished(tmp_path, "check", "--format", "sarif", "-o", "found.sarif", room=100))


def test_ctrl_c_while_indexing_leaves_the_old_library(install, tmp_path):
    install(3)
    before = set(folder_of("mine").iterdir())
    write(tmp_path, {"large.bib": numbered(100_000)})

    def is_indexing():
        return {path.parent for path in folder_of("mine").glob("*/words")} - before

    interrupt(tmp_path, "library", "add", "mine", "large.bib", when=is_indexing)
    assert len(papers_in("mine")) == 3
    assert set(folder_of("mine").iterdir()) == before


def test_ctrl_c_while_embedding_keeps_what_is_done(install, tmp_path):
    install(20 * CPU_STEP)
    interrupt(tmp_path, "library", "embed", "--device", "cpu", when=lambda: embedded() >= CPU_STEP)
    assert CPU_STEP <= embedded() < 20 * CPU_STEP


def test_ctrl_c_while_training_leaves_no_model(home, tmp_path):
    write(tmp_path, {"corpus.jsonl": lines(map(record, range(120)))})
    command = ("train", "keywords", "corpus.jsonl", "--out", "model", "--device", "cpu")
    interrupt(tmp_path, *command, when=(home / "cache/training.sqlite").exists)
    assert not list((tmp_path / "model").iterdir())


def test_ctrl_c_reaches_the_tagger_s_training_in_c(tmp_path):
    words = (f"1\tword{number % 997}\t_\t{TAGS[number**2 % 19 % len(TAGS)]}\t_\t_\t_\n" for number in range(50_000))
    write(tmp_path, {"large.conllu": "\n".join("".join(islice(words, 20)) for _ in range(2_500))})
    folder = tmp_path / "new"  # It is made just before the optimiser starts.

    def is_optimising():
        return folder.exists() and time.time() > folder.stat().st_mtime + 0.1

    interrupt(tmp_path, "train", "tagger", "large.conllu", "--out", "new/tagger.crfsuite", when=is_optimising)
    assert not list(folder.iterdir())
