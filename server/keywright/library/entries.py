"""From a BibTeX entry to a paper."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

from keywright.library.markup import one_line, plain_text
from keywright.library.paper import Entry, Paper

LONGEST_TITLE = 1_000
LONGEST_ABSTRACT = 10_000
_LONGEST_ADDRESS = 2_000

# All that a bibliography prints. The rest of an export, such as file paths and notes, is private and is not kept.
CITED_FIELDS = (
    *("title", "subtitle", "author", "editor", "translator", "booktitle", "journal", "journaltitle", "series"),
    *("volume", "number", "edition", "chapter", "pages", "eid", "articleno", "type", "school", "institution"),
    *("organization", "howpublished", "publisher", "address", "location", "month", "year", "date", "version"),
    *("isbn", "eprint", "eprinttype", "archiveprefix", "primaryclass", "doi", "url", "urldate", "langid"),
)

_ANTHOLOGY_URL = re.compile(r"(?:aclanthology\.(?:org|info)|aclweb\.org/anthology)/(?:\w+/)*([\w.-]+?)(?:\.pdf)?/?$")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_NAME_MARK = re.compile(r"\\.|[{}]|(?<=\s)and(?=\s)", re.IGNORECASE)
_FRONT_MATTER = re.compile(
    r"""(?: (?:front|back)\ ?matter | pr[eé]face | foreword | introduction | editorial | (?:table\ of\ )?contents
          | (?:author|title|subject|author\ and\ subject)\ index | programm?e?s? | advertisements? | announcements?
          | briefly\ noted | (?:books|publications)\ received | abstracts\ of\ current\ literature | errat(?:um|a)
          | calls?\ for\ papers | guidelines\ for\ submissions? | list\ of\ participants | reviewers\ for\ volume\ \d+
        ) (?:\ \[.*\])? """,
    re.IGNORECASE | re.VERBOSE,
)
_VOLUME = re.compile(r", Volume \d|^(?:American|International) Journal of|^Proceedings of")


def as_paper(entry: Entry, library: str, *, anthology: bool = False) -> Paper:
    """In the Anthology, a paper goes by the id in its URL; elsewhere by its key."""
    fields = entry.fields
    doi = _DOI.search(_verbatim(unquote(fields.get("doi", ""))))
    url = _verbatim(fields.get("url", ""))
    if not url.lower().startswith(("http://", "https://")):
        url = f"https://doi.org/{doi[0]}" if doi else ""
    year = _YEAR.search(fields.get("year") or fields.get("date", ""))
    key = one_line(entry.key)
    return Paper(
        library=library,
        id=(anthology and anthology_id(url)) or key,
        title=plain_text(fields.get("title", "")[:LONGEST_TITLE]),
        authors=_names(fields.get("author", "")),
        year=int(year[0]) if year else None,
        abstract=plain_text(fields.get("abstract", "")[:LONGEST_ABSTRACT]) or None,
        url=quote(url, safe="/:?#@!$&+,;=%") or None,
        doi=doi[0] if doi else None,
        entry=Entry(entry.type, key, {name: fields[name] for name in CITED_FIELDS if fields.get(name)}),
    )


def anthology_id(url: str) -> str | None:
    """The same for each address that the Anthology has had."""
    found = _ANTHOLOGY_URL.search(url)
    return found[1] if found else None


def is_front_matter(paper: Paper) -> bool:
    """Whole volumes, prefaces, indexes and their like."""
    if paper.entry.type in ("proceedings", "mvproceedings", "periodical", "xdata", "set"):
        return True
    if paper.abstract:
        return False
    return bool(_FRONT_MATTER.fullmatch(paper.title) or (not paper.authors and _VOLUME.search(paper.title)))


def _verbatim(field: str) -> str:
    """Exports disagree on whether a URL or a DOI is escaped, or wrapped in a command."""
    return one_line(re.sub(r"\\url|[\\{}]", "", field[:_LONGEST_ADDRESS]))


def _names(field: str) -> tuple[str, ...]:
    names = []
    start = depth = 0
    for mark in _NAME_MARK.finditer(field):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0].isalpha():
            names.append(field[start : mark.start()].strip())
            start = mark.end()
    return tuple(name for name in map(_first_last, [*names, field[start:].strip()]) if name not in ("", "others"))


@lru_cache(maxsize=20_000)
def _first_last(name: str) -> str:
    """BibTeX allows "First Last", "Last, First" and "Last, Jr, First"."""
    last, *rest = plain_text(name).split(",")
    return f"{rest[-1].strip()} {last.strip()}".strip() if rest else last
