import gzip
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest

from keywright import library
from keywright.errors import KeywrightError
from keywright.library.catalogue import folder_of, open_library
from keywright.library.shelf import Shelf
from keywright.library.vector_file import quantise
from keywright.progress import SILENT, Progress

from ..faults import complaint, finished, posix_only
from .exports import entry, numbered, papers_in, serving

OLD, NEW = numbered(3).encode(), numbered(500).encode()


@pytest.fixture
def site(home, monkeypatch):
    """It serves the Anthology, of which an old version is installed."""
    with serving() as site:
        monkeypatch.setenv("KEYWRIGHT_ACL_URL", site.url)
        site.publish(gzip.compress(OLD), ETag='"1"', **{"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"})
        library.ensure_acl(SILENT)
        yield site


@pytest.fixture
def export(home, tmp_path):
    """The file of the installed library `mine`."""
    path = tmp_path / "mine.bib"
    path.write_bytes(OLD)
    library.add("mine", str(path), SILENT)
    return path


class Recorder(Progress):
    def __init__(self):
        self.titles, self.notes = [], []

    @contextmanager
    def task(self, title):
        self.titles.append(title)
        yield lambda done, total: None

    def note(self, message):
        self.notes.append(message)


def assert_whole(name, papers):
    assert len(papers_in(name)) == papers
    assert open_library(name).by_words("number 2", top=1) == [2]


def leftovers(name):
    return {path.name for path in folder_of(name).iterdir()} - {"library.json", open_library(name).manifest.generation}


def update_in_a_process(prelude):
    program = f"{prelude}\nfrom keywright.cli import main\nraise SystemExit(main(['library', 'update']))"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_an_update_asks_only_for_what_has_changed(site):
    library.ensure_acl(SILENT)
    assert not library.update("acl", SILENT)
    assert [request["If-None-Match"] for request in site.requests] == [None, '"1"']
    assert site.requests[-1]["If-Modified-Since"] == "Mon, 01 Jan 2024 00:00:00 GMT"
    site.publish(gzip.compress(NEW), ETag='"2"')
    assert library.update("acl", SILENT)
    assert_whole("acl", 500)
    assert not leftovers("acl")


@pytest.mark.parametrize(
    ("status", "body", "headers", "cause"),
    [
        (503, b"", {}, "503 Service Unavailable"),
        (200, NEW[:9_000], {"Content-Length": len(NEW)}, "cut short"),
        (200, gzip.compress(NEW)[:-200], {}, "cut short"),
        (200, gzip.compress(NEW)[:-200], {"Content-Encoding": "gzip"}, "cut short"),
        (200, NEW[:-20], {}, "cut short"),
        (200, gzip.compress(NEW)[:-8] + bytes(8), {}, "damaged"),
        (200, b"\n<!DOCTYPE html>\n<p>Sign in to use this network</p>\n" + OLD, {}, "web page"),
        (200, b"", {}, "no BibTeX entry"),
        (200, NEW, {"Content-Length": 10**12}, "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_download_leaves_the_old_library(site, status, body, headers, cause):
    site.status, site.body, site.headers = status, body, headers
    with pytest.raises(KeywrightError, match=f"{cause}.*as it was"):
        library.update("acl", SILENT)
    assert_whole("acl", 3)
    assert not leftovers("acl")


def test_a_first_download_that_fails_installs_nothing(home, monkeypatch):
    with serving() as site:
        site.status = 404
        monkeypatch.setenv("KEYWRIGHT_ACL_URL", site.url)
        with pytest.raises(KeywrightError, match="404"):
            library.ensure_acl(SILENT)
    with pytest.raises(KeywrightError, match="can't be reached"):
        library.ensure_acl(SILENT)
    assert library.installed_names() == []


@posix_only
@pytest.mark.parametrize("room", [100, 60_000])
def test_a_full_disk_leaves_the_old_library(export, room):
    export.write_bytes(NEW)
    assert "make room" in complaint(finished(export.parent, "library", "update", room=room))
    assert_whole("mine", 3)
    assert not leftovers("mine")


def test_a_kill_while_indexing_leaves_the_old_library(export):
    export.write_bytes(NEW)
    done = update_in_a_process(
        "import os; from keywright.library import sources\n"
        "sources.is_front_matter = lambda paper: paper.key == 'key250' and os._exit(9)"
    )
    assert done.returncode == 9
    assert_whole("mine", 3)
    assert leftovers("mine")
    assert library.update("mine", SILENT)
    assert_whole("mine", 500)
    assert not leftovers("mine")


def test_readers_always_see_a_whole_library_while_other_processes_replace_it(export):
    held = open_library("mine")
    export.write_bytes(NEW)
    seen = set()
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(library.in_child, library.add, "mine", str(export), progress=SILENT) for _ in range(3)]
        while not all(writer.done() for writer in writers):
            seen.add(len(papers_in("mine")))
    assert [writer.result().papers for writer in writers] == [500] * 3
    assert seen <= {3, 500}
    assert held.papers(held.by_words("number 2", top=1))[0].key == "key2"


def test_a_child_relays_progress_and_failure(site):
    site.publish(b"<html>")
    recorder = Recorder()
    with pytest.raises(KeywrightError, match="web page"):
        library.in_child(library.update, "acl", progress=recorder)
    assert recorder.titles == ["Downloading anthology.bib.gz", "Indexing the library acl"]


def test_an_update_keeps_the_vectors_of_unchanged_papers(export):
    codes = quantise(np.eye(3, 8, dtype=np.float32))
    open_library("mine").vectors("encoder").write([0, 1, 2], codes)
    export.write_text(entry("new", "New") + numbered(1, start=2) + entry("key1", "Retitled") + numbered(1))
    library.update("mine", SILENT)
    vectors = open_library("mine").vectors("encoder")
    assert vectors.filled().tolist() == [False, True, False, True]
    assert vectors.read(np.array([3, 1])).tolist() == codes[[0, 2]].tolist()
    assert not open_library("mine").vectors("another encoder").filled().any()


def test_a_changed_file_is_noticed_and_a_spoilt_or_missing_one_changes_nothing(export):
    recorder = Recorder()
    shelf = Shelf(recorder)

    def papers():
        return shelf.libraries(["mine"])[0].manifest.papers

    assert papers() == 3
    export.write_bytes(NEW)
    assert papers() == 500
    export.write_bytes(b"")
    assert (papers(), papers(), len(recorder.notes)) == (500, 500, 1)
    export.unlink()
    assert papers() == 500


def test_a_folder_of_manuscripts_is_a_library(home, tmp_path):
    (tmp_path / "README.md").write_text("# Last year's theses\n")
    (tmp_path / "one").mkdir()
    thesis = tmp_path / "one" / "main.tex"
    source = r"\documentclass{report}\title{%s}\begin{document}\begin{abstract}We parse.\end{abstract}\end{document}"
    thesis.write_text(source % "On Parsing")
    library.add("theses", str(tmp_path), SILENT)
    (found,) = papers_in("theses")
    assert (found.id, found.title, found.abstract) == ("one/main.tex", "On Parsing", "We parse.")
    assert found.url == thesis.resolve().as_uri()
    assert not library.update("theses", SILENT)
    thesis.write_text(source % "On Tagging, Instead")
    assert Shelf(SILENT).libraries(["theses"])[0].papers([0])[0].title == "On Tagging, Instead"


@pytest.mark.parametrize("damage", ["papers.sqlite", "years.npy", "words/meta.json", "format"])
def test_an_unusable_library_says_how_to_mend_it(export, damage):
    manifest = folder_of("mine") / "library.json"
    if damage == "format":
        manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "format": 99}))
    else:
        (folder_of("mine") / open_library("mine").manifest.generation / damage).write_bytes(b"junk" * 100)
    with pytest.raises(KeywrightError, match="keywright library update mine"):
        open_library("mine")
    assert library.update("mine", SILENT)
    assert_whole("mine", 3)


def test_a_damaged_vector_file_is_filled_again(export):
    codes = quantise(np.eye(3, 8, dtype=np.float32))
    vectors = open_library("mine").vectors("encoder")
    vectors.write([0, 1, 2], codes)
    os.truncate(vectors.path, vectors.path.stat().st_size - 6)
    vectors = open_library("mine").vectors("encoder")
    assert not vectors.filled().any()
    vectors.write([0], codes[:1])
    assert vectors.filled().tolist() == [True, False, False]


@pytest.mark.parametrize("name", ["", "..", "../outside", "a/b", "a b"])
def test_a_name_can_not_leave_the_data_folder(export, name):
    with pytest.raises(KeywrightError, match="can't name a library"):
        library.add(name, str(export), SILENT)


def test_a_file_may_be_named_by_its_url(export):
    assert library.add("again", export.as_uri(), SILENT).source == str(export.resolve())


def test_removing_spares_the_source(export):
    library.remove("mine")
    assert not folder_of("mine").exists()
    assert export.read_bytes() == OLD
    with pytest.raises(KeywrightError, match="there is no library mine"):
        library.remove("mine")
