"""The papers in a BibTeX file or in a folder of manuscripts. None stands for one that can't be read."""

import gzip
import io
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.language import words
from keywright.library.bibtex import LONGEST_ENTRY, Broken, read_entries
from keywright.library.entries import LONGEST_ABSTRACT, LONGEST_TITLE, as_paper, is_front_matter
from keywright.library.markup import escape_latex, one_line
from keywright.library.paper import Entry, Paper
from keywright.manuscript import Manuscript, Project, read_source
from keywright.progress import Advance

_LARGEST_IN_ANY_ENCODING = 20_000_000
"""Bytes. A larger or a packed file is read as a stream, and so must be UTF-8."""


def papers_in_bibtex(
    path: Path, library: str, advance: Advance, *, anthology: bool = False, downloaded: bool = False
) -> Iterator[Paper | None]:
    entry = None
    for entry in read_entries(_lines(path, advance)):
        paper = None if isinstance(entry, Broken) else as_paper(entry, library, anthology=anthology)
        if paper is None or not is_front_matter(paper):
            yield paper if paper and paper.id and paper.title else None
    # A server that gives no length can end a plain file early without any other sign.
    if downloaded and isinstance(entry, Broken) and entry.unclosed:
        raise KeywrightError("the download was cut short in the middle of an entry")


def papers_in_folder(folder: Path, library: str, advance: Advance) -> Iterator[Paper | None]:
    project = Project(folder)
    roots = project.manuscripts_under(folder)
    for done, root in enumerate(roots):
        advance(done, len(roots))
        try:
            manuscript = project.read(root)
        except KeywrightError:
            yield None
        else:
            yield _as_paper(manuscript, library, root.relative_to(folder))


def _lines(path: Path, advance: Advance) -> Iterator[str]:
    size = path.stat().st_size
    with path.open("rb") as file:
        packed = file.peek().startswith(b"\x1f\x8b")
        text: io.TextIOBase
        if packed or size > _LARGEST_IN_ANY_ENCODING:
            text = io.TextIOWrapper(gzip.GzipFile(fileobj=file) if packed else file, "utf-8-sig", errors="replace")
        else:
            text = io.StringIO(read_source(path).text, newline=None)
        try:
            for number, line in enumerate(iter(partial(text.readline, LONGEST_ENTRY + 1), "")):
                if number < 10 and line.lstrip().lower().startswith(("<!doctype html", "<html")):
                    raise KeywrightError("it is a web page, not BibTeX")
                if number % 10_000 == 0:
                    advance(file.tell(), size)
                yield line
        except EOFError as error:
            raise KeywrightError("the gzip file was cut short") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise KeywrightError(f"the gzip file is damaged ({error})") from error


def _as_paper(manuscript: Manuscript, library: str, name: Path) -> Paper | None:
    title = one_line(manuscript.title.text)[:LONGEST_TITLE] if manuscript.title else ""
    abstract = one_line(manuscript.abstracts[0].text)[:LONGEST_ABSTRACT] if manuscript.abstracts else ""
    if not (title or abstract):
        return None
    authors = tuple(map(one_line, manuscript.authors))
    identifier = one_line(name.as_posix())
    fields = {"title": title or identifier, "author": " and ".join(authors), "note": "Unpublished manuscript"}
    return Paper(
        library=library,
        id=identifier,
        title=fields["title"],
        authors=authors,
        year=None,
        abstract=abstract or None,
        url=manuscript.root.as_uri(),
        doi=None,
        entry=Entry(
            "unpublished",
            "-".join(words(str(name.with_suffix("")))),
            {field: escape_latex(value) for field, value in fields.items() if value},
        ),
    )
