"""Embedding a library, beside sentence-transformers with its defaults, on the GPU if there is one."""

import json
import sys

import peers
from measuring import cold, keywright, new_home

from keywright.backends.device import choose_device
from keywright.library.catalogue import open_library

COLUMNS = ("Whole process", "Device", "Papers", "Seconds", "Times keywright's")
_ON_A_CPU = 3_000
"""The peer would take an hour over all of them."""


def rows(data, folder):
    device, entries = choose_device().name, data.entries()
    source, texts = folder / "library.bib", folder / "texts.json"
    with new_home(folder, "encoders"):
        source.write_text("".join(entries[:: len(entries) // _ON_A_CPU] if device == "cpu" else entries), "utf-8")
        keywright("library", "add", "mine", source)
        library = open_library("mine")
        count = library.manifest.papers
        texts.write_text(json.dumps([paper.text for paper in library.papers(range(count))]), "utf-8")
        ours = keywright("library", "embed").seconds
        theirs = cold(sys.executable, peers.__file__, "encode", texts).seconds
    yield "`keywright library embed`", device, f"{count:,}", f"{ours:.0f}", 1
    yield "`SentenceTransformer.encode`", device, f"{count:,}", f"{theirs:.0f}", f"{theirs / ours:.1f}"
