"""Telling manuscripts from the other documents of a project."""

import re
from pathlib import Path

from keywright.manuscript.model import Manuscript, Passage
from keywright.manuscript.reading.labels import ABSTRACT

_NEVER = re.compile(r"(?i)(?:readme|changelog|changes|news|contributing|licen[cs]e|code.of.conduct|todo)(?:[._-].*)?")
_SELDOM = re.compile(
    r"(?i)(?<![a-z])(?:notes?|slides?|talk|poster|presentation|rebuttal|response|reply|letter|cv|minutes)(?![a-z])"
)
_OTHER_CLASS = re.compile(
    r"(?i).*(?:beamer|poster|slides|lttr|letter|cv|resume).*|standalone|ltxdoc|l3doc|powerdot|exam"
)
_SLIDES = re.compile(r"marp|.*(?:revealjs|beamer|pptx|presentation|xaringan).*")
_RENDERED = re.compile(r"\.tex$|(?:\.(?:knit|utf8|html|pdf|docx))?\.md$")
_OFTEN_A_WEB_PAGE = frozenset({"description", "draft", "categories"})
_WEB_PAGE = frozenset({"layout", "slug", "permalink", "sidebar_position", "sidebar_label", "nav_order", "weight"})


def has_other_name(path: Path) -> bool:
    return _NEVER.fullmatch(path.stem) is not None


def renderings(roots: set[Path]) -> set[Path]:
    """What Quarto and knitr leave beside their source, such as `paper.tex` and `paper.html.md` of `paper.qmd`."""
    sources = {root.with_suffix("") for root in roots if root.suffix.lower() in (".qmd", ".rmd")}
    return {root for root in roots if root.with_name(_RENDERED.sub("", root.name) or root.name) in sources}


def is_manuscript(document: Manuscript) -> bool:
    """Whether a document that no other includes is a paper or a thesis."""
    if has_other_name(document.root) or _OTHER_CLASS.fullmatch(document.document_class or ""):
        return False
    if _SELDOM.search(document.root.stem) and not (document.keyword_lists and document.abstracts):
        return False
    cites = bool(document.bibliographies or document.cited_keys)
    if document.format == "markdown":
        return _is_markdown_paper(document, cites)
    has_parts = bool(document.abstracts or document.title or (cites and document.sections))
    return bool(document.keyword_lists) or (document.document_class is not None and has_parts)


def _is_markdown_paper(document: Manuscript, cites: bool) -> bool:
    """Notes and web pages have titles, summaries and tags too, but no affiliations or references."""
    declared = document.declarations
    if any(map(_SLIDES.fullmatch, declared)) or (declared & _WEB_PAGE and "abstract" not in declared):
        return False
    if declared & _OFTEN_A_WEB_PAGE and not (document.abstracts or document.authors or cites):
        return False
    if "keywords" in declared or (document.keyword_lists and ("tags" not in declared or "affiliations" in declared)):
        return True
    has_abstract = "abstract" in declared or any(_is_called_abstract(document, each) for each in document.abstracts)
    return document.title is not None and (has_abstract or ("title" in declared and cites))


def _is_called_abstract(document: Manuscript, abstract: Passage) -> bool:
    start = abstract.span.start
    return ABSTRACT.search(document.sources[abstract.span.file].text, max(start - 60, 0), start) is not None
