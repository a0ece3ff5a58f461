"""Completing the keyword that is being typed."""

import re
from dataclasses import replace
from pathlib import Path

from keywright.manuscript.editing.escaping import ITEM_LISTS
from keywright.manuscript.editing.keywords import spelled
from keywright.manuscript.editing.splicing import write
from keywright.manuscript.model import Edit, KeywordList, ListStyle, Manuscript, Source, Span
from keywright.manuscript.positions import line_end


def complete_keyword(manuscript: Manuscript, file: Path, offset: int, phrase: str) -> Edit | None:
    """Put a phrase in place of the keyword at an offset, or where one is awaited. None outside a list."""
    for owner in manuscript.keyword_lists:
        if owner.span.file == file and (old := _being_typed(manuscript.sources[file], owner, offset)):
            source = manuscript.sources[file]
            text = spelled(manuscript, _within_quotes(source, owner, old), old, phrase, old)
            return write(source, old.start, old.end, text) if text else None
    return None


def _being_typed(source: Source, owner: KeywordList, offset: int) -> Span | None:
    """Editors complete only within one line."""
    for keyword in owner.keywords:
        span = keyword.span
        if span.file == source.path and span.start <= offset <= span.end:
            return span if keyword.editable and line_end(source.text, span.start) >= span.end else None
    return Span(source.path, offset, offset) if _awaits_keyword(source, owner, offset) else None


def _within_quotes(source: Source, owner: KeywordList, old: Span) -> KeywordList:
    """An item whose quotes are there already is completed as the string that it is."""
    quote = source.text[old.start - 1 : old.start]
    if owner.style is None or owner.style.container not in ITEM_LISTS or quote not in ("'", '"'):
        return owner
    return replace(owner, style=ListStyle("markdown", "double" if quote == '"' else "literal", separator=""))


def _awaits_keyword(source: Source, owner: KeywordList, offset: int) -> bool:
    """Whether only a separator lies between the offset and the keyword before it, or nothing in an empty list."""
    ends = [each.item.end for each in owner.keywords if each.item and each.item.file == source.path]
    previous = max((end for end in ends if end <= offset), default=None if ends else owner.span.end)
    if previous is None or not 0 <= offset - previous < 100:
        return False
    between = source.text[previous:offset]
    if not owner.keywords:
        return not between.strip("-\"' \t\r\n") and len(between.splitlines()) <= 2
    return re.fullmatch(r"\s*(?:[,;·]|-+|\\and|\\sep|\\item)\s*[\"']?", between) is not None
