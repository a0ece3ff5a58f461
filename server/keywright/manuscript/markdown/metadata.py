"""The title, authors, abstract, keywords and bibliography, as front matter gives them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeGuard

from keywright.manuscript.markdown.blocks import read_blocks
from keywright.manuscript.markdown.values import Items, Scalar, Table, Value, each, strings
from keywright.manuscript.model import Container, Keyword, KeywordList, ListStyle, Source, Span
from keywright.manuscript.positions import line_start
from keywright.manuscript.reading.draft import Draft
from keywright.manuscript.reading.labels import KEYWORD_LABEL, language_named
from keywright.manuscript.reading.lists import read_list
from keywright.manuscript.reading.names import split_names
from keywright.manuscript.reading.pieces import SYMBOL, Origin, Piece, name_text

_INLINE_MARKUP = re.compile(r"[\\`*_$<\[&~^{]|\A- ")
_KEYWORDS_KEY = re.compile(rf"(?:(?P<before>[a-z]+)[-_])?(?:{KEYWORD_LABEL.pattern})(?:[-_](?P<after>[a-z]+))?")
_COMPUTED = re.compile(r"(?<!\\)`(?:r|\{\w+\}) |\{\{")
_GAP = re.compile(r"\s*,\s*")
_COMMA = re.compile(r"(?:\s|#[^\r\n]*+)*+(,)")


def inline_pieces(origin: Origin, text: str) -> list[Piece]:
    """A line of Markdown, such as a title."""
    if not _INLINE_MARKUP.search(text):
        return [Piece(text, origin, 0, len(text))]
    pieces = []
    for block in read_blocks(origin, text).blocks:
        if block.kind in ("paragraph", "heading"):
            last = block.pieces[-1]
            pieces += [*block.pieces, Piece(" ", origin, last.end, last.end, SYMBOL)]
    return pieces or [Piece(text, origin, 0, len(text))]


def read_title_and_authors(draft: Draft, table: Table) -> None:
    if isinstance(title := table.get("title"), Scalar):
        draft.add_title(inline_pieces(title, title.value))
    if not draft.authors:
        draft.authors += [name for author in each(table.get("authors", "author")) for name in _names(author)]


def _names(author: Value | None) -> list[str]:
    if isinstance(author, Scalar):
        return split_names(re.sub(r"\^\[[^\]]*\]|\^[^^]*\^", "", author.value).partition("\n")[0])
    if not isinstance(author, Table):
        return []
    parts = strings(author.get("given", "given-names")) + strings(author.get("family", "surname"))
    return [" ".join(parts)] if parts else _names(author.get("name", "literal"))


def keyed(table: Table, pattern: re.Pattern[str]) -> Iterator[tuple[str, str | None]]:
    """The keys that match, each with the language that it names, as `keywords-en` does."""
    for key in table.entries:
        if found := pattern.fullmatch(key):
            affix = found["before"] or found["after"]
            if not affix or language_named(affix):
                yield key, language_named(affix or "")


def read_keywords(draft: Draft, source: Source, table: Table) -> None:
    """JOSS calls them tags."""
    keys = list(keyed(table, _KEYWORDS_KEY)) or [("tags", None)] * ("tags" in table.entries)
    for key, language in keys:
        value = table.entries[key]
        lists = value.entries.items() if isinstance(value, Table) else [(None, value)]
        for name, listed in lists:
            owner = value if isinstance(value, Table) else table
            colon = owner.colons.get(name or key, 0)
            if found := _list(source, listed, Span(source.path, colon, colon)):
                if owner.in_braces and isinstance(listed, Scalar) and listed.container == "plain":
                    found = replace(found, style=None)  # A comma there would begin another key.
                draft.add_list(replace(found, language=language or language_named(name or "")))


def _list(source: Source, value: Value, after_key: Span) -> KeywordList | None:
    if isinstance(value, Items):
        return _list_in_one_item(source, value) or _items(source, value, after_key)
    if not _is_text(value):
        return None
    if value.start == value.end:
        return KeywordList((), after_key, style=ListStyle("markdown", "flow", opening=" [", closing="]"))
    found = read_list(inline_pieces(value, value.value), value.span(0, 0), ListStyle("markdown", value.container))
    # Text right after a block's `|`, or in place of `null`, would break the YAML.
    return found if (found.keywords or value.quotes[1]) and not value.is_guessed else replace(found, style=None)


def _is_text(value: Value) -> TypeGuard[Scalar]:
    """Not a table, nor code that gives the text only when the document is built."""
    return isinstance(value, Scalar) and not _COMPUTED.search(value.value)


def _list_in_one_item(source: Source, items: Items) -> KeywordList | None:
    """`- one, two, three` prints as three keywords. Beside other items, "Models, Animal" is a single term."""
    if len(items.values) != 1 or not _is_text(only := items.values[0]):
        return None
    found = _list(source, only, items.span) if items.container == "sequence" or only.quotes[1] else None
    return found if found and len(found.keywords) > 1 else None


def _items(source: Source, items: Items, after_key: Span) -> KeywordList | None:
    text = source.text
    scalars = [value for value in items.values if _is_text(value) and value.value.strip()]
    if not scalars:
        return _no_items(source, items) if all(map(_is_text, items.values)) else None
    marks = [_dash(text, scalar) if items.container == "sequence" else _comma(text, scalar) for scalar in scalars]
    if len(marks) > 1 and marks[-1] is None and items.container != "sequence" and scalars[-2:] == items.values[-2:]:
        marks[-1] = marks[-2]
    elif len(marks) == 1 < len(items.values) and items.container == "sequence":
        marks = [None]  # Other entries would remain, so the sequence can't become `[]`.
    keywords = tuple(_keyword(scalar, mark) for scalar, mark in zip(scalars, marks, strict=True))
    start = min(after_key.start if items.container == "sequence" else items.span.end, scalars[0].start)
    style = ListStyle("markdown", items.container, _separator(text, items.container, scalars))
    is_guessed = any(scalar.is_guessed for scalar in scalars)
    return KeywordList(keywords, Span(source.path, start, scalars[-1].end), style=None if is_guessed else style)


def _no_items(source: Source, items: Items) -> KeywordList:
    """Either `[]`, or a dash with nothing after it yet."""
    if not items.values:
        return KeywordList(
            (), Span(source.path, items.span.end, items.span.end), style=ListStyle("markdown", items.container)
        )
    first = items.values[0]
    if isinstance(first, Scalar) and first.start == first.end and _dash(source.text, first):
        separator = _separator(source.text, "sequence", [first]) + " "
        return KeywordList((), first.written, style=ListStyle("markdown", "sequence", separator, opening=" "))
    return KeywordList((), items.span)


def _separator(text: str, container: Container, scalars: Sequence[Scalar]) -> str:
    last = scalars[-1]
    indent = text[line_start(text, last.start) : last.start]
    if container == "sequence":
        return f"\n{indent}" if _dash(text, last) else ""
    gap = text[scalars[-2].end : last.start] if len(scalars) > 1 else ""
    return gap if _GAP.fullmatch(gap) else f",\n{indent}" if indent.isspace() else ", "


def _keyword(scalar: Scalar, mark: Span | None) -> Keyword:
    value = scalar.value
    span = scalar.span(len(value) - len(value.lstrip()), len(value.rstrip()))
    item = None if scalar.container == "block" else scalar.written
    return Keyword(name_text(inline_pieces(scalar, value)) or " ".join(value.split()), span, item, mark)


def _dash(text: str, scalar: Scalar) -> Span | None:
    start = line_start(text, scalar.start)
    before = text[start : scalar.start]
    at = start + before.find("-")
    return Span(scalar.path, at, at + 1) if before.strip() == "-" else None


def _comma(text: str, scalar: Scalar) -> Span | None:
    comma = _COMMA.match(text, scalar.end)
    return Span(scalar.path, *comma.span(1)) if comma else None
