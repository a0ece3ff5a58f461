"""Time keywright beside its peers, and print the tables of docs/benchmarks.md.

Each measurement of keywright starts with an empty embedding cache. The installed encoders and libraries are used.
"""

import argparse
import asyncio
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import peers
from editor import Editor

from keywright.folders import cache_folder, data_folder
from keywright.language import stem

PAPERS = 60
THESIS_WORDS = 100_000
EDITS = 5_000
FILES = 200
KEYWRIGHT = [sys.executable, "-m", "keywright"]


def as_text(paper):
    return "\n\n".join([paper["title"], paper["abstract"], paper["body"]])


def as_markdown(paper, keywords=True):
    front = {"title": paper["title"], "keywords": paper["keywords"] if keywords else [], "abstract": paper["abstract"]}
    header = "".join(f"{name}: {json.dumps(value)}\n" for name, value in front.items())
    return f"---\n{header}---\n\n" + re.sub(r"[\\`*_$<\[#~|]", r"\\\g<0>", paper["body"]) + "\n"


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def cold(*command):
    """The seconds and the output of a whole process."""
    shutil.rmtree(cache_folder(), ignore_errors=True)
    return timed(lambda: subprocess.run(command, capture_output=True, check=True).stdout)


def f1_at_5(papers, rankings):
    golds = [set(map(stem, paper["keywords"])) for paper in papers]
    tops = [list(dict.fromkeys(map(stem, ranking)))[:5] for ranking in rankings]
    hits = sum(len(gold.intersection(top)) for gold, top in zip(golds, tops, strict=True))
    return 200 * hits / (5 * len(papers) + sum(map(len, golds)))


def keywords_of(papers, folder, declared):
    files = [folder / f"{number:03}.md" for number in range(len(papers))]
    for file, paper in zip(files, papers, strict=True):
        file.write_text(as_markdown(paper, declared), encoding="utf-8")
    seconds, output = cold(*KEYWRIGHT, "keywords", "--format", "json", *files)
    return seconds, [[each["text"] for each in report["suggestions"]] for report in json.loads(output)]


def compare_extractors(papers, folder, keybert_every):
    ours, _ = keywords_of(papers, folder, declared=True)
    # Declared keywords are never suggested, so quality is measured without them.
    _, suggested = keywords_of(papers, folder, declared=False)
    print("| Extractor | Papers | Seconds a paper | Times keywright's | F1@5 |\n| --- | --- | --- | --- | --- |")
    print(f"| keywright | {len(papers)} | {ours / len(papers):.3f} | 1 | {f1_at_5(papers, suggested):.1f} |")
    for name, load, sample in (
        ("YAKE", peers.yake, papers),
        ("PatternRank", peers.patternrank, papers),
        ("KeyBERT, 1-3-grams", peers.keybert, papers[::keybert_every]),
    ):
        extract = load()
        extract(papers[0]["abstract"])
        seconds, rankings = timed(list, map(extract, map(as_text, sample)))
        each, f1 = seconds / len(sample), f1_at_5(sample, rankings)
        print(f"| {name} | {len(sample)} | {each:.3f} | {each * len(papers) / ours:.1f} | {f1:.1f} |")


def time_processes(paper, folder):
    file = folder / "one.md"
    file.write_text(as_markdown(paper), encoding="utf-8")
    ours = median(cold(*KEYWRIGHT, "keywords", file)[0] for _ in range(5))
    theirs, _ = cold(sys.executable, peers.__file__, file)
    yield "One paper, whole process", f"{ours:.2f} s; KeyBERT {theirs:.1f} s, {theirs / ours:.0f} times as long"
    for option in ("--help", "--version"):
        yield f"`{option}`", f"{median(cold(*KEYWRIGHT, option)[0] for _ in range(5)):.2f} s"


async def time_typing(editor, file, text):
    """A word is added to another paragraph each time, after a pause in which the last check's work ends."""
    await editor.seconds_to_diagnostics(file, text)
    await editor.wait_for_papers(file)
    seconds = []
    for tenth in range(1, 10):
        await asyncio.sleep(0.5)
        place = text.index(" ", len(text) * tenth // 10)
        text = f"{text[:place]} indeed{text[place:]}"
        seconds.append(await editor.seconds_to_diagnostics(file, text))
    return median(seconds)


async def time_server(paper, others, folder):
    extract = peers.yake()
    yake = median(timed(extract, as_text(paper))[0] for _ in range(3))
    paragraphs = "\n\n".join(other["body"] for other in others).split(" ")[:THESIS_WORDS]
    text, thesis = as_markdown(paper), as_markdown({**paper, "body": " ".join(paragraphs)})
    file, thesis_file = folder / "paper.md", folder / "thesis.md"
    shutil.rmtree(cache_folder(), ignore_errors=True)
    async with Editor.started(folder) as editor:
        seconds = await time_typing(editor, file, text)
        rows = [("Last keystroke to diagnostics", f"{seconds:.2f} s; two YAKE runs take {2 * yake:.2f} s")]
        rows.append((f"The same in {THESIS_WORDS:,} words", f"{await time_typing(editor, thesis_file, thesis):.2f} s"))
        answers = []
        for number in range(50):
            editor.write(thesis_file, f"{thesis} Edit {number}.")
            for _ in range(5):
                answers += await editor.seconds_to_answers(file)
                await asyncio.sleep(0.04)
        slowest = 1000 * quantiles(answers, n=20)[-1]
        rows.append(("Hover, actions and completion while a thesis is checked", f"{slowest:.0f} ms, 95th percentile"))
        editor.close(thesis_file)
    async with Editor.started(folder) as editor:
        await time_typing(editor, file, text)
        memory = [editor.megabytes]
        for number in range(FILES):
            other, content = folder / f"other-{number}.md", as_markdown(others[number % len(others)])
            for edit in range(EDITS // FILES - 1):
                editor.write(other, f"{content} Edit {edit}.")
            await editor.seconds_to_diagnostics(other, content)
            await editor.wait_for_papers(other)
            editor.close(other)
            if (number + 1) % (FILES // 4) == 0:
                memory.append(editor.megabytes)
        rows.append(
            (f"Server memory over {EDITS:,} edits in {FILES} files", ", ".join(f"{mb:.0f}" for mb in memory) + " MB")
        )
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="gzipped JSON Lines of full papers; those of the test split are used")
    parser.add_argument("--keybert-every", type=int, default=1, help="give KeyBERT only every nth paper")
    parser.add_argument("--only", choices=["extractors", "fronts"])
    options = parser.parse_args()
    with gzip.open(options.corpus, "rt", encoding="utf-8") as lines:
        everything = [paper for paper in map(json.loads, lines) if paper.get("split", "test") == "test"]
    papers = everything[:PAPERS]
    typical = sorted(papers, key=lambda paper: len(paper["body"]))[len(papers) // 2]

    with tempfile.TemporaryDirectory() as scratch:
        home, folder = Path(scratch, "home").resolve(), Path(scratch, "papers").resolve()
        home.mkdir()
        folder.mkdir()
        for name in ("encoders", "libraries"):
            (home / name).symlink_to((data_folder() / name).resolve(strict=True), target_is_directory=True)
        os.environ["KEYWRIGHT_HOME"] = str(home)
        if options.only != "fronts":
            compare_extractors(papers, folder, options.keybert_every)
        if options.only != "extractors":
            print("\n| Work | Measured |\n| --- | --- |")
            for work, figure in [
                *time_processes(typical, folder),
                *asyncio.run(time_server(typical, everything, folder)),
            ]:
                print(f"| {work} | {figure} |")


if __name__ == "__main__":
    main()
