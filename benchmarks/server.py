"""The server's waits for a paper and for a thesis, and its memory over a long day."""

import asyncio
import time
from statistics import median

import numpy as np
from editor import Editor
from measuring import empty_cache
from samples import FORMATS, PAPERS, THESIS_WORDS, as_markdown, in_paragraphs, lengthened, typical

COLUMNS = ("Manuscript", "Start to diagnostics", "Keystroke to diagnostics", "Citing, p95", "HTML report", "Memory")
MEMORY_COLUMNS = ("Files opened and closed", "Edits", "Server memory")
EDITS_A_FILE = 25
FILES = 200

_BIBLIOGRAPHY_ENTRIES = 100
_FRONT_LINES = 5
_FEWEST_PARAGRAPHS = 15


def rows(data, folder):
    folder.mkdir()
    (folder / "references.bib").write_text("".join(data.entries_with_abstracts(_BIBLIOGRAPHY_ENTRIES)), "utf-8")
    for name, papers, suffix, shaped in (
        ("LaTeX", data.english, ".tex", in_paragraphs),
        ("Markdown", data.english, ".md", in_paragraphs),
        ("Unbroken Markdown", data.english, ".md", dict),
        ("Russian LaTeX", data.russian, ".tex", in_paragraphs),
    ):
        paper = typical(papers[:PAPERS])
        for kind, content in (("paper", paper), ("thesis", lengthened(paper, papers, THESIS_WORDS))):
            text = FORMATS[suffix](shaped(content))
            yield f"{name} {kind}", *asyncio.run(_session(folder / f"{kind}{suffix}", text))


async def _session(file, text):
    empty_cache()
    start = time.perf_counter()
    async with Editor.started(file.parent) as editor:
        await editor.seconds_to_diagnostics(file, text)
        first = time.perf_counter() - start
        await editor.wait_for_papers(file)
        typing = await _typing(editor, file, text)
        citing = await _citing(editor, file, text)
        report = await editor.seconds_to_report(file)
        return f"{first:.2f} s", f"{typing:.2f} s", citing, f"{report:.2f} s", f"{editor.megabytes:.0f} MB"


async def _typing(editor, file, text):
    """A word is added to another paragraph each time, after a pause in which the last check's work ends."""
    seconds = []
    for tenth in range(1, 10):
        await asyncio.sleep(0.5)
        text = _with_a_word(text, tenth / 10)
        seconds.append(await editor.seconds_to_diagnostics(file, text))
    return median(seconds)


async def _citing(editor, file, text):
    """Each paragraph is asked about once, so each is embedded and searched for."""
    lines = _paragraph_lines(text)
    if len(lines) < _FEWEST_PARAGRAPHS:
        return ""
    seconds = [await editor.seconds_to_citations(file, line) for line in lines[:: len(lines) // 40 + 1]]
    assert editor.citations_offered
    return p95(seconds)


def _with_a_word(text, share):
    place = text.rindex(" ", 0, int(len(text) * share))
    return f"{text[:place]} indeed{text[place:]}"


def _paragraph_lines(text):
    return [number for number, line in enumerate(text.split("\n")) if len(line) > 200 and number > _FRONT_LINES]


async def answers_while_busy(paper, others, folder):
    """Seconds for each of many requests about a paper, while a thesis beside it is checked again and again."""
    file, text = folder / "paper.md", as_markdown(in_paragraphs(paper))
    thesis_file, thesis = folder / "thesis.md", as_markdown(lengthened(paper, others, THESIS_WORDS))
    async with Editor.started(folder) as editor:
        for each in ((file, text), (thesis_file, thesis)):
            await editor.seconds_to_diagnostics(*each)
            await editor.wait_for_papers(each[0])
        answers, citing = [], []
        paragraphs = _paragraph_lines(text)
        for number in range(50):
            editor.write(thesis_file, f"{thesis} Edit {number}.")
            for _ in range(5):
                answers += await editor.seconds_to_answers(file)
                await asyncio.sleep(0.04)
            if paragraphs:
                citing.append(await editor.seconds_to_citations(file, paragraphs.pop()))
        assert editor.citations_offered
        return answers, citing


def memory_rows(data, folder):
    folder.mkdir()
    return asyncio.run(_long_day(data.english, folder))


async def _long_day(papers, folder):
    """One paper stays open, while others are opened, edited, searched for and closed. Each edit is checked."""
    empty_cache()
    sizes = []
    async with Editor.started(folder) as editor:
        for number, paper in enumerate([typical(papers), *papers[:FILES]]):
            file, text = folder / f"{number}.md", as_markdown(in_paragraphs(paper))
            for edit in range(EDITS_A_FILE):
                text = _with_a_word(text, (edit + 1) / (EDITS_A_FILE + 1))
                await editor.seconds_to_diagnostics(file, text)
            await editor.wait_for_papers(file)
            if number:
                editor.close(file)
            if number in (0, 10) or number % 50 == 0:
                await asyncio.sleep(0.5)
                sizes.append((number, f"{number * EDITS_A_FILE:,}", f"{editor.megabytes:.0f} MB"))
    return sizes


def p95(seconds):
    return f"{1000 * np.percentile(seconds, 95):.0f} ms"
