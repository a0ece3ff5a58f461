"""Changing a keyword list in its own style."""

import re

from keywright.manuscript.editing.casing import cased_like
from keywright.manuscript.editing.escaping import ITEM_LISTS, can_stand_plain, quoted, typed
from keywright.manuscript.editing.splicing import erase, write
from keywright.manuscript.editing.validity import keeping_metadata_valid
from keywright.manuscript.model import Edit, Keyword, KeywordList, ListStyle, Manuscript, Source, Span
from keywright.manuscript.positions import line_end
from keywright.manuscript.reading.separators import would_split

_COMMENT = {
    "latex": re.compile(r"\\.|(%[^\r\n]*(?:\r\n?|\n)?)"),
    "markdown": re.compile(r"\\.|(<!--.*?-->)", re.DOTALL),
}
_ONLY_COMMENT = re.compile(r"\s*(?P<separator>[,;]?)\s*(?:[%#]|<!--).*")
_CONJUNCTION = re.compile(r"\s*,\s+(?:and|\\?&)\s+")
_SPACE = re.compile(r"\s*")


@keeping_metadata_valid
def add_keyword(manuscript: Manuscript, keyword_list: KeywordList, phrase: str) -> tuple[Edit, ...]:
    style, keywords = keyword_list.style, keyword_list.keywords
    last = keywords[-1].item if keywords else keyword_list.span
    if style is None or last is None or not style.separator:
        return ()
    source = manuscript.sources[last.file]
    text = spelled(manuscript, keyword_list, last, phrase)
    if text is None:
        return ()
    if not keywords:
        return (write(source, last.end, last.end, style.opening + text + style.closing),)
    before = keywords[-2].item if len(keywords) > 1 else None
    if before and before.file == last.file and _CONJUNCTION.fullmatch(source.text, before.end, last.start):
        last = before  # "and" belongs to the last keyword, which therefore stays last.
    return _append(source, last.end, style.separator, style.opening + text + style.closing)


def _append(source: Source, end: int, separator: str, item: str) -> tuple[Edit, ...]:
    """In a list with a keyword a line, a comment stays with the keyword that it follows."""
    mark, *new_line = re.split(r"(?=[\r\n])", separator, maxsplit=1)
    stop = line_end(source.text, end)
    comment = _ONLY_COMMENT.fullmatch(source.text, end, stop) if new_line else None
    if comment is None or comment[0].lstrip(" ,;").startswith("%"):
        return (write(source, end, end, separator + item),)
    if comment["separator"]:
        return (write(source, stop, stop, new_line[0] + item + comment["separator"]),)
    below = write(source, stop, stop, new_line[0] + item)
    return (write(source, end, end, mark), below) if mark else (below,)


@keeping_metadata_valid
def replace_keyword(manuscript: Manuscript, keyword: Keyword, phrase: str) -> tuple[Edit, ...]:
    owner = _list_of(manuscript, keyword)
    if owner is None or owner.style is None or keyword.item is None:
        return ()
    text = spelled(manuscript, owner, keyword.item, phrase, old=keyword.span)
    if text is None:
        return ()
    source = manuscript.sources[keyword.span.file]
    # Markup that all keywords have is the list's style; otherwise it was meant for the old keyword.
    old = keyword.span if owner.style.opening else keyword.item
    *earlier, last = _between_comments(source, old, owner.style)
    return (*erase(source, earlier), write(source, last.start, last.end, text))


@keeping_metadata_valid
def remove_keyword(manuscript: Manuscript, keyword: Keyword) -> tuple[Edit, ...]:
    owner = _list_of(manuscript, keyword)
    if owner is None or (style := owner.style) is None or keyword.item is None:
        return ()
    source = manuscript.sources[keyword.item.file]
    spans = _between_comments(source, keyword.item, style)
    if len(owner.keywords) == 1:
        return _empty(source, owner, style, spans)
    following = owner.keywords[1].span
    opens_scalar = style.container == "plain" and keyword == owner.keywords[0]
    if keyword.separator is None or (
        opens_scalar and not can_stand_plain(source.text[following.start : following.end])
    ):
        return ()
    return erase(source, [*spans, keyword.separator])


def _empty(source: Source, owner: KeywordList, style: ListStyle, spans: list[Span]) -> tuple[Edit, ...]:
    """Remove the only keyword, and what would be wrong without it."""
    separator = owner.keywords[0].separator
    spans += [style.stop] if style.stop and style.stop.file == source.path else []
    spans += [separator] if separator and style.container in ITEM_LISTS else []
    edits = erase(source, spans)
    if separator and style.container == "sequence":
        return (write(source, owner.span.start, owner.span.start, " []"), *edits)
    return edits


def spelled(manuscript: Manuscript, owner: KeywordList, like: Span, phrase: str, old: Span | None = None) -> str | None:
    """A phrase in the case and the quoting of a list, to be written like the item `like`, in place of any `old` one."""
    style = owner.style
    if style is None:
        return None
    source = manuscript.sources[like.file]
    first = not owner.keywords or owner.keywords[0].span == old
    phrase = phrase.upper() if style.in_capitals else phrase
    phrase = cased_like(phrase.strip(), [keyword.text for keyword in owner.keywords], first)
    others = [keyword.text for keyword in owner.keywords if keyword.span != old]
    stays_whole = not style.separator or (style.container in ITEM_LISTS and others)  # A lone item is cut as a list is.
    if not stays_whole and would_split(phrase, style.separator, others):
        return None
    text = typed(manuscript, source, style.markup, style.container, phrase)
    return text and quoted(text, style.container, source.text[like.start : like.end])


def _list_of(manuscript: Manuscript, keyword: Keyword) -> KeywordList | None:
    return next((each for each in manuscript.keyword_lists if keyword in each.keywords), None)


def _between_comments(source: Source, span: Span, style: ListStyle) -> list[Span]:
    """A keyword that wraps may have a comment inside, which is to stay."""
    edges = [span.start]
    if style.container == "file":
        for found in _COMMENT[style.markup].finditer(source.text, span.start, span.end):
            indent = _SPACE.match(source.text, found.end(), span.end)
            edges += [found.start(), indent.end()] if found[1] and indent else []
    edges.append(span.end)
    return [Span(span.file, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
