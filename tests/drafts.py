"""A small paper to vary, and a way to run the command line on it."""

import contextlib
import io
import json
from pathlib import Path
from typing import NamedTuple

from keywright.cli import main

TITLE = "Dependency Parsing for Low-Resource Languages"
ABSTRACT = (
    "We study dependency parsing for languages that have almost no annotated treebanks. "
    "Our parser is trained on related languages and adapted by cross-lingual transfer of word embeddings. "
    "On twelve small treebanks it raises the attachment score by four points. "
    "An analysis shows that word order matters more than shared vocabulary."
)
SECTIONS = {
    "Introduction": "Dependency parsing recovers the syntactic structure of a sentence as a tree of head words. "
    "Accurate parsers need large treebanks, which most languages lack. Cross-lingual transfer trains a parser "
    "on one language and applies it to another, and is the usual remedy for low-resource languages.",
    "Method": "Our graph-based parser scores each pair of words with a biaffine classifier over multilingual word "
    "embeddings. We choose source treebanks by their word order, and fine-tune the parser on a few sentences of the "
    "target language. Dependency parsing and part-of-speech tagging share one encoder.",
    "Experiments": "We evaluate dependency parsing on twelve treebanks by the labelled attachment score. The results "
    "show that cross-lingual transfer helps most where the source and the target agree in word order, and that "
    "small treebanks gain more than large ones.",
}
GOOD = "dependency parsing, treebanks, cross-lingual transfer"
OFF_TOPIC = "coral reef bleaching"
FLAWED = f"{GOOD}, {OFF_TOPIC}"


def latex(keywords=GOOD, preamble="", body="", title=TITLE):
    """With `keywords=None` there is no list. Otherwise it is on line 3."""
    declared = "" if keywords is None else f"\\keywords{{{keywords}}}"
    sections = "".join(f"\\section{{{heading}}}\n{text}\n\n" for heading, text in SECTIONS.items())
    return (
        f"\\documentclass{{acmart}}\n\\title{{{title}}}\n{declared}\n{preamble}\n\\begin{{document}}\n"
        f"\\begin{{abstract}}\n{ABSTRACT}\n\\end{{abstract}}\n\\maketitle\n{sections}{body}\n\\end{{document}}\n"
    )


def markdown(keywords, title=TITLE, body=""):
    """`keywords` is a list, and is on line 3."""
    front = {"title": title, "keywords": keywords, "abstract": ABSTRACT}
    header = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in front.items())
    sections = "".join(f"# {heading}\n\n{text}\n\n" for heading, text in SECTIONS.items())
    return f"---\n{header}---\n\n{sections}{body}\n"


def bibliography(title="Parsing Without Treebanks", author="B. Author"):
    """An earlier paper with the same abstract, among a few on other topics."""
    entries = [
        (title, author, ABSTRACT),
        ("Neural Speech Synthesis", "C. Author", "We turn text into audio with a vocoder. Listeners find it natural."),
        ("Sentiment in Reviews", "D. Author", "We classify product reviews as positive or negative with a lexicon."),
    ]
    return "".join(
        f"@article{{earlier{number},\n title = {{{name}}},\n author = {{{writer}}},\n year = {{2020}},\n"
        f" url = {{https://example.org/{number}}},\n abstract = {{{abstract}}}\n}}\n"
        for number, (name, writer, abstract) in enumerate(entries)
    )


def write(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(folder, *arguments):
    """Run the command line in a folder, in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.chdir(folder), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main(list(map(str, arguments)))
    return Result(status, out.getvalue(), err.getvalue())
