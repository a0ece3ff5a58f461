"""Related papers as text, JSON and BibTeX. A paper's text has no control characters, so a terminal may show it."""

import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from click import style

from keywright.library.markup import one_line
from keywright.related.entry_format import citation_key, format_entry, free_key
from keywright.related.results import Match, Related

_WIDEST = 110
_INDENT = " " * 6


@dataclass(frozen=True)
class Listing:
    root: str | None
    """The manuscript's path as it is shown, or None for a text that is in no manuscript."""
    related: Related


def as_record(listing: Listing) -> dict[str, object]:
    return {
        "root": listing.root,
        "partial": listing.related.partial,
        "nothing_near": listing.related.nothing_near,
        "papers": [_paper_record(match) for match in listing.related.matches],
    }


def as_text(listing: Listing) -> str:
    heading = [style(one_line(listing.root), bold=True)] if listing.root else []
    papers = [_paper_text(match) for match in listing.related.near] or ["No paper in the libraries is near."]
    return "\n\n".join(heading + papers)


def as_bibtex(listings: Sequence[Listing]) -> str:
    """Each paper once, under a key of its own."""
    entries: dict[str, str] = {}
    for paper in dict.fromkeys(match.paper for listing in listings for match in listing.related.near):
        key = free_key(citation_key(paper), lambda key: key.lower() in entries)
        entries[key.lower()] = format_entry(paper, key)
    return "\n\n".join(entries.values())


def _paper_record(match: Match) -> dict[str, object]:
    paper = match.paper
    return {
        "id": paper.id,
        "title": paper.title,
        "authors": paper.authors,
        "abstract": paper.abstract,
        "year": paper.year,
        "url": paper.url,
        "doi": paper.doi,
        "key": paper.key,
        "library": paper.library,
        "similarity": match.similarity,
        "cited": match.cited,
    }


def _paper_text(match: Match) -> str:
    paper, width = match.paper, max(min(shutil.get_terminal_size().columns, _WIDEST), 40) - len(_INDENT)
    title = f"\n{_INDENT}".join(textwrap.wrap(paper.title, width))
    facts = [fact for fact in (paper.byline, paper.url or paper.id) if fact]
    facts += [style("already cited", fg="green")] if match.cited else []
    opening = textwrap.wrap(paper.abstract or "", width, max_lines=2, placeholder=" …")
    score = style(f"{100 * match.similarity:4.0f}", fg="cyan")
    lines = [f"{score}  {style(title, bold=True)}", " · ".join(facts), *(style(line, dim=True) for line in opening)]
    return f"\n{_INDENT}".join(lines)
