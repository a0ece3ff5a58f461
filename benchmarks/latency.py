"""The waits that are measured against a peer or a fixed limit."""

import asyncio
import sys
from statistics import median

import peers
from measuring import cold, keywright, timed
from samples import PAPERS, as_text, typical, write
from server import answers_while_busy, p95

COLUMNS = ("Work", "Measured")


def rows(data, folder):
    paper = typical(data.english[:PAPERS])
    [file] = write(folder, [paper])
    ours = median(keywright("keywords", file).seconds for _ in range(5))
    theirs = cold(sys.executable, peers.__file__, "keybert", file).seconds
    yield "One paper, whole process", f"{ours:.2f} s; KeyBERT {theirs:.1f} s, {theirs / ours:.0f} times as long"
    for option in ("--help", "--version"):
        yield f"`{option}`", f"{median(keywright(option).seconds for _ in range(5)):.2f} s"
    extract = peers.yake()
    yield "Two YAKE runs on that paper", f"{2 * median(timed(extract, as_text(paper))[0] for _ in range(3)):.2f} s"
    answers, citing = asyncio.run(answers_while_busy(paper, data.english, folder))
    yield "Hover, keyword actions and completion while a thesis is checked, p95", p95(answers)
    yield "Citing from a new paragraph meanwhile, p95", p95(citing)
