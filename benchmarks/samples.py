"""Papers of the public corpora, as the files that an author would have."""

import gzip
import json
import re
from itertools import cycle, islice

PAPERS = 60
THESIS_WORDS = 100_000
_ENTRY = re.compile(r"^(?=@)", re.MULTILINE)
_PARAGRAPH = re.compile(r"(.{600,}?\.) ")


class Data:
    """The folder that docs/models.md describes."""

    def __init__(self, folder):
        self.folder = folder.resolve(strict=True)
        self.english = self.papers("en-krapivin", "test")
        self.russian = self.papers("ru-cyberleninka", "test")

    def papers(self, corpus, split):
        return [paper for paper in map(json.loads, self.lines(f"keyphrases/{corpus}.jsonl")) if paper["split"] == split]

    def entries(self):
        """The Anthology's, as BibTeX."""
        return _ENTRY.split("".join(self.lines("anthology/anthology+abstracts.bib")))[1:]

    def entries_with_abstracts(self, count):
        entries = [entry for entry in self.entries() if "\n    abstract = " in entry]
        return entries[:: len(entries) // count][:count]

    def sentences(self):
        """Of a treebank, as CoNLL-U."""
        return [f"{sentence}\n\n" for sentence in "".join(self.lines("treebanks/en-ewt.train.conllu")).split("\n\n")]

    def lines(self, name):
        with gzip.open(self.folder / f"{name}.gz", "rt", encoding="utf-8") as lines:
            return list(lines)


def typical(papers):
    return sorted(papers, key=lambda paper: len(paper["body"]))[len(papers) // 2]


def lengthened(paper, others, words):
    """The paper, with a body of so many words from the others."""
    return {**paper, "body": " ".join(islice(cycle("\n\n".join(other["body"] for other in others).split(" ")), words))}


def in_paragraphs(paper):
    """The corpora have a paper's whole body on one line."""
    return {**paper, "body": _PARAGRAPH.sub("\\1\n\n", paper["body"])}


def as_text(paper):
    return "\n\n".join([paper["title"], paper["abstract"], paper["body"]])


def as_markdown(paper):
    front = {name: paper[name] for name in ("title", "keywords", "abstract")} | {"bibliography": "references.bib"}
    header = "".join(f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in front.items())
    return f"---\n{header}---\n\n" + re.sub(r"[\\`*_$<\[#~|]", r"\\\g<0>", paper["body"]) + "\n"


def as_latex(paper):
    """The title and the keywords are on the same lines as in Markdown."""
    title, keywords, abstract, body = (
        re.sub(r"[{}$%#&_]", r"\\\g<0>", re.sub(r"[\\^~]", " ", text))
        for text in (paper["title"], ", ".join(paper["keywords"]), paper["abstract"], paper["body"])
    )
    return (
        f"\\documentclass{{article}}\n\\title{{{title}}}\n\\keywords{{{keywords}}}\n\\begin{{document}}\n"
        f"\\begin{{abstract}}{abstract}\\end{{abstract}}\n\n{body}\n\n\\bibliography{{references}}\n\\end{{document}}\n"
    )


FORMATS = {".md": as_markdown, ".tex": as_latex}


def write(folder, papers, suffix=".md"):
    folder.mkdir(parents=True)
    files = [folder / f"{number:03}{suffix}" for number in range(len(papers))]
    for file, paper in zip(files, papers, strict=True):
        file.write_text(FORMATS[suffix](paper), encoding="utf-8")
    return files
