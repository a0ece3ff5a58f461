"""Suggesting keywords, beside the peers."""

import json

import peers
from measuring import keywright, timed
from samples import PAPERS, as_text, write

from keywright.language import stem

COLUMNS = ("Extractor", "Papers", "Seconds a paper", "Times keywright's", "F1@5")


def rows(data, folder, keybert_every):
    papers = data.english[:PAPERS]
    ours = keywright("keywords", "--format", "json", *write(folder / "declared", papers)).seconds / len(papers)
    # Declared keywords are never suggested, so quality is measured without them.
    bare = write(folder / "bare", [{**paper, "keywords": []} for paper in papers])
    reports = json.loads(keywright("keywords", "--format", "json", *bare).output)
    suggested = [[each["text"] for each in report["suggestions"]] for report in reports]
    yield "keywright", len(papers), f"{ours:.3f}", 1, f"{f1_at_5(papers, suggested):.1f}"
    for name, load, sample in (
        ("YAKE", peers.yake, papers),
        ("PatternRank", peers.patternrank, papers),
        ("KeyBERT, 1-3-grams", peers.keybert, papers[::keybert_every]),
    ):
        extract = load()
        extract(papers[0]["abstract"])
        seconds, rankings = timed(list, map(extract, map(as_text, sample)))
        each = seconds / len(sample)
        yield name, len(sample), f"{each:.3f}", f"{each / ours:.1f}", f"{f1_at_5(sample, rankings):.1f}"


def f1_at_5(papers, rankings):
    golds = [set(map(stem, paper["keywords"])) for paper in papers]
    tops = [list(dict.fromkeys(map(stem, ranking)))[:5] for ranking in rankings]
    hits = sum(len(gold.intersection(top)) for gold, top in zip(golds, tops, strict=True))
    return 200 * hits / (5 * len(papers) + sum(map(len, golds)))
