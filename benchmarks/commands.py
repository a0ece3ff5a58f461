"""Each command, on an input of the usual size and on ten times that."""

import json

from measuring import keywright, new_home
from samples import in_paragraphs, lengthened, typical, write

COLUMNS = ("Command", "Usual size", "At that size", "At ten times")


def rows(data, folder):
    return _at_both_sizes((_keywords, _reports, _related, _bibtex_library, _folder_library), data, folder)


def training_rows(data, folder):
    return _at_both_sizes((_training,), data, folder)


def first_use_rows(data, folder):
    """With nothing installed, so the encoders are downloaded."""
    for language, papers in (("English", data.english), ("Russian", data.russian)):
        with new_home(folder / language / "home"):
            run = keywright("keywords", *write(folder / language / "papers", [typical(papers)]))
        yield f"The first `keywords`, in {language}", f"{run.seconds:.1f} s"


def _at_both_sizes(features, data, folder):
    for feature in features:
        usual, large = (list(feature(data, folder / f"{feature.__name__}-{scale}", scale)) for scale in (1, 10))
        yield from ((*row, run) for row, (*_, run) in zip(usual, large, strict=True))


def _keywords(data, folder, scale):
    for name, papers, suffix in (
        ("Markdown", data.english, ".md"),
        ("LaTeX", data.english, ".tex"),
        ("Russian LaTeX", data.russian, ".tex"),
    ):
        files = write(folder / name, [in_paragraphs(lengthened(papers[0], papers, 7_000 * scale))], suffix)
        yield f"`keywords`, {name}", "7,000 words", keywright("keywords", *files)
    yield "`keywords`, Russian", "6 papers", keywright("keywords", *write(folder / "many", data.russian[: 6 * scale]))


def _reports(data, folder, scale):
    write(folder, data.english[: 6 * scale])
    for name in ("text", "sarif", "html"):
        yield f"`check --format {name}`", "6 papers", keywright("check", "--format", name, folder)


def _related(data, folder, scale):
    for language, papers in (("English", data.english), ("Russian", data.russian)):
        yield f"`related`, {language}", "1 paper", keywright("related", *write(folder / language, papers[:scale]))


def _bibtex_library(data, folder, scale):
    first, *entries = data.entries()[:: 10 // scale]
    source, size = folder / "library.bib", f"{round(len(entries), -3):,} entries"
    with new_home(folder, "encoders"):
        source.write_text("".join(entries), "utf-8")
        yield "`library add`", size, keywright("library", "add", "mine", source)
        yield "`library update`, unchanged", size, keywright("library", "update")
        source.write_text("".join([*entries, first]), "utf-8")
        yield "`library update`, one entry more", size, keywright("library", "update")
        source.write_text("".join(data.entries_with_abstracts(200 * scale)), "utf-8")
        keywright("library", "add", "mine", source)
        yield "`library embed`", "200 abstracts", keywright("library", "embed")


def _folder_library(data, folder, scale):
    with new_home(folder, "encoders"):
        write(folder / "papers", data.english[: 20 * scale])
        yield "`library add`, a folder", "20 papers", keywright("library", "add", "mine", folder / "papers")


def _training(data, folder, scale):
    corpus, treebank, library = folder / "corpus.jsonl", folder / "treebank.conllu", folder / "library.bib"
    with new_home(folder, "encoders"):
        papers = data.papers("en-acm", "train")[: 200 * scale]
        corpus.write_text("".join(f"{json.dumps(paper)}\n" for paper in papers), "utf-8")
        yield "`train keywords`", "200 abstracts", keywright("train", "keywords", corpus, "--out", folder / "keywords")
        treebank.write_text("".join(data.sentences()[: 1_000 * scale]), "utf-8")
        yield "`train tagger`", "1,000 sentences", keywright("train", "tagger", treebank, "--out", folder / "tagger")
        library.write_text("".join(data.entries_with_abstracts(200 * scale)), "utf-8")
        keywright("library", "add", "mine", library)
        options = ("--library", "mine", "--anchors", str(50 * scale), "--out", folder / "similarity")
        yield "`train similarity`", "200 abstracts, 50 anchors", keywright("train", "similarity", *options)
