"""Telling manuscripts from the other documents of a project."""

import re
from pathlib import Path

from keywright.manuscript.model import Manuscript

_NEVER = re.compile(r"(?i)(?:readme|changelog|changes|news|contributing|licen[cs]e|code.of.conduct|todo)(?:[._-].*)?")
_SELDOM = re.compile(
    r"(?i)(?<![a-z])(?:notes?|slides?|talk|poster|presentation|rebuttal|response|reply|letter|cv|minutes)(?![a-z])"
)
_OTHER_CLASS = re.compile(
    r"(?i).*(?:beamer|poster|slides|lttr|letter|cv|resume).*|standalone|ltxdoc|l3doc|powerdot|exam"
)
_SLIDES = re.compile(r"marp|.*(?:revealjs|beamer|pptx|presentation|xaringan).*")
_WEB_PAGE = frozenset({"layout", "slug", "permalink", "sidebar_position", "sidebar_label", "nav_order", "weight"})


def has_other_name(path: Path) -> bool:
    return _NEVER.fullmatch(path.stem) is not None


def is_manuscript(document: Manuscript) -> bool:
    """Whether a document that no other includes is a paper or a thesis."""
    if has_other_name(document.root) or _OTHER_CLASS.fullmatch(document.document_class or ""):
        return False
    declared = document.declarations
    cites = bool(document.bibliographies or document.cited_keys)
    # Notes and blog posts have tags too; those of a JOSS paper come with affiliations or references.
    only_tags = "tags" in declared and "keywords" not in declared and not (cites or "affiliations" in declared)
    has_keywords = bool(document.keyword_lists) and not only_tags
    if _SELDOM.search(document.root.stem) and not (has_keywords and document.abstracts):
        return False
    if document.format == "latex":
        whole = document.document_class is not None
        return whole and bool(has_keywords or document.abstracts or document.title or (cites and document.sections))
    if any(map(_SLIDES.fullmatch, declared)) or (declared & _WEB_PAGE and "abstract" not in declared):
        return False
    has_abstract = "abstract" in declared or any(
        "abstract" in document.sources[abstract.span.file].text[: abstract.span.start].lower()[-40:]
        for abstract in document.abstracts
    )
    return has_keywords or (document.title is not None and (has_abstract or ("title" in declared and cites)))
