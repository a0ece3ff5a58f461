"""Coverage-guided fuzzing of the readers. It needs `pip install atheris`.

    python tests/fuzz.py TARGET CORPUS_FOLDER -max_total_time=300 -max_len=2000 -timeout=5

Seed the folder with real files. The arguments after the target are libFuzzer's: a file in place of the folder is run
once. A failure of `phrases` or of an `-edits` target needs judging. The readers go by context, so nonsense may well
read otherwise after a harmless edit.
"""

import io
import re
import sys
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unicodedata import normalize

import atheris
import numpy as np
from manuscript.conftest import Desk

with atheris.instrument_imports(include=["keywright", "bibtexparser"]):
    from manuscript.test_properties import FORMS, TERMS, check_actions, check_reading

    import keywright.manuscript.latex.reader
    import keywright.manuscript.markdown.reader  # noqa: F401 - imported on first use, which is too late to instrument
    from keywright.errors import KeywrightError
    from keywright.library.bibtex import Broken, read_entries
    from keywright.library.sources import papers_in_bibtex
    from keywright.manuscript import read_source
    from keywright.manuscript.markdown import toml_header, yaml_header
    from keywright.related.entry_format import citation_key, format_entry
    from keywright.scoring.vocabulary import Vocabulary
    from keywright.settings.lookup import find_settings


def reading(name, folder, content):
    check_reading(Desk(folder).read(content.decode(errors="ignore"), name))


def editing(name, folder, content):
    """Markup that is left open has no one right reading, so it has only the `reading` targets."""
    desk, text = Desk(folder), content.decode(errors="ignore")
    if is_finished(text):
        check_actions(desk, desk.read(text, name))


def is_finished(text):
    braces = re.findall("[{}]", re.sub(r"\\.|%.*", "", text))
    depths = [0, *accumulate(1 if brace == "{" else -1 for brace in braces)]
    header = re.match(r"\s*(---|\+\+\+)(?:(.*?\n)\1\n)?", text, re.DOTALL)
    parses = toml_header.parses if header and header[1] == "+++" else yaml_header.parses
    return (
        "".join(text.split("\n")).isprintable()
        and min(depths) == depths[-1] == 0
        and sorted(re.findall(r"\\begin(\{\w*|)", text)) == sorted(re.findall(r"\\end(\{\w*|)", text))
        and text.count("```") % 2 == 0
        and (not header or (header[2] and parses(header[2])))
    )


def phrases(folder, content):
    """The first byte picks a sound list, and the rest is a phrase to write into it."""
    name, before, separator, item, after = FORMS[int.from_bytes(content[:1]) % len(FORMS)]
    desk = Desk(folder)
    manuscript = desk.read(before + separator.join(map(item.format, TERMS[:2])) + after, name)
    phrase = normalize("NFC", content[1:40].decode(errors="ignore"))
    if re.fullmatch(r"\w(?:\W{0,2}\w)*\W?", phrase):
        check_actions(desk, manuscript, phrase)


def bibtex(folder, content):
    """The entry that we write for a paper is one whole entry, under the key that we cite."""
    for paper in filter(None, papers_in_bibtex(saved(folder / "a.bib", content), "a", lambda done, total: None)):
        written = format_entry(paper, can_hold=str.isascii)
        assert written.isascii()
        [entry] = read_entries(io.StringIO(written))
        assert not isinstance(entry, Broken)
        assert entry.key == citation_key(paper)


def settings(folder, content):
    find_settings(saved(folder / "keywright.toml", content))


def vocabulary(folder, content):
    encoder = SimpleNamespace(encode=lambda texts, max_tokens: np.zeros((len(texts), 1)))
    parsed = Vocabulary.parse(read_source(saved(folder / "terms.txt", content)), encoder)
    assert all(term in parsed for term in parsed.terms)


def saved(path, content):
    path.write_bytes(content)
    return path


TARGETS = {
    "latex": partial(reading, "main.tex"),
    "markdown": partial(reading, "main.md"),
    "latex-edits": partial(editing, "main.tex"),
    "markdown-edits": partial(editing, "main.md"),
    "phrases": phrases,
    "bibtex": bibtex,
    "settings": settings,
    "vocabulary": vocabulary,
}


def attempt(target, folder, content):
    with suppress(KeywrightError):
        target(folder, content)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    with TemporaryDirectory() as scratch:
        atheris.Setup([sys.argv[0], *sys.argv[2:]], partial(attempt, TARGETS[sys.argv[1]], Path(scratch).resolve()))
        atheris.Fuzz()
