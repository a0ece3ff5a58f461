"""YAML front matter. A mistake under one key doesn't hide the others."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any

import yaml

from keywright.manuscript.limits import MAX_NESTING, LimitError
from keywright.manuscript.markdown.values import Items, Scalar, Table, Value
from keywright.manuscript.model import Container, Source, Span

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONTAINERS: dict[str | None, Container] = {"'": "single", '"': "double", "|": "block", ">": "block"}
_TOP_KEY = re.compile(r"(?<![^\r\n])([\w-]+)[ ]*:(?=\s|$)")
_REFUSED = re.compile("[^\t\n\r\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\U00010000-\U0010ffff]")
_TAB_INDENT = re.compile(r"(?<![^\r\n])[\t\xa0]+")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_QUOTED = re.compile(r"\"[^\"\r\n]*\"|'[^'\r\n]*'")
_QUOTED_ITEMS = re.compile(rf"\s*(?:(?:{_QUOTED.pattern})[,;\s]*){{2,}}")
_BLOCK_HEADER = re.compile(r"[^\r\n]*")


def parses(text: str) -> bool:
    try:
        return all(yaml.parse(text, _LOADER))
    except yaml.YAMLError:
        return False


def read_yaml(source: Source, start: int, end: int) -> Table:
    with suppress(yaml.YAMLError):
        return _Builder(source).read(start, end)
    table = Table()
    keys = [*_TOP_KEY.finditer(source.text, start, end), None]
    for key, following in pairwise(keys):
        if key:
            name, stop = key[1].lower(), following.start() if following else end
            table.entries[name], table.colons[name] = _salvage(source, key, stop), key.end()
    return table


def _salvage(source: Source, key: re.Match[str], end: int) -> Value:
    """The value of one key, or as much of it as parses, or else its text, as with `title: One: two`."""
    builder = _Builder(source)
    with suppress(yaml.YAMLError):
        return builder.read(key.start(), end).entries.get(key[1].lower(), Table())
    partial = builder.top.entries.get(key[1].lower())
    if isinstance(partial, Items):
        return partial
    text = source.text[key.end() : end]
    if _QUOTED_ITEMS.fullmatch(text):
        return _quoted_items(source, key.end(), end)
    start = end - len(text.lstrip().lstrip("\"'"))
    value = source.text[start:end].rstrip().rstrip("\"'")
    return Scalar(source.path, source.text, "markdown", "plain", value, start, start + len(value), is_guessed=True)


def _quoted_items(source: Source, start: int, end: int) -> Items:
    """A flow sequence whose author forgot the brackets."""
    items = Items("flow", Span(source.path, start, start))
    for item in _QUOTED.finditer(source.text, start, end):
        container = _CONTAINERS[item[0][0]]
        items.values.append(
            Scalar(source.path, source.text, "markdown", container, item[0][1:-1], *item.span(), (1, 1))
        )
    return items


class _Builder:
    """Works from the parser's events, which come without recursion and don't expand aliases."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.top = Table()
        self._open: list[Items | Table] = []
        self._key: tuple[str, int] | None = None

    def read(self, start: int, end: int) -> Table:
        text = _TAB_INDENT.sub(lambda tabs: " " * len(tabs[0]), _REFUSED.sub(" ", self.source.text[start:end]))
        events: Iterable[Any] = yaml.parse(text, _LOADER)
        for event in events:
            span = Span(self.source.path, start + event.start_mark.index, min(start + event.end_mark.index, end))
            if isinstance(event, yaml.ScalarEvent):
                self._add(self._scalar(event, span))
            elif isinstance(event, yaml.AliasEvent):
                self._add(Table())
            elif isinstance(event, yaml.SequenceStartEvent):
                self._enter(Items("flow" if event.flow_style else "sequence", span))
            elif isinstance(event, yaml.MappingStartEvent):
                self._enter(Table(in_braces=bool(event.flow_style)) if self._open else self.top)
            elif isinstance(event, yaml.CollectionEndEvent):
                self._open.pop()
        return self.top

    def _scalar(self, event: yaml.ScalarEvent, span: Span) -> Scalar:
        text = self.source.text
        container = _CONTAINERS.get(event.style, "plain")
        properties = _PROPERTIES.match(text, span.start, span.end) if event.anchor or event.tag else None
        start = properties.end() if properties else min(span.start, span.end)
        header = _BLOCK_HEADER.match(text, start, span.end) if container == "block" else None
        quotes = (len(header[0]), 0) if header else (0, 0) if container == "plain" else (1, 1)
        value = "" if container == "plain" and event.value in ("null", "~") else event.value
        return Scalar(self.source.path, text, "markdown", container, value, start, span.end, quotes)

    def _enter(self, collection: Items | Table) -> None:
        if len(self._open) >= MAX_NESTING:
            raise LimitError(self.source.path, MAX_NESTING, "levels of nesting")
        self._add(collection)
        self._open.append(collection)

    def _add(self, value: Value) -> None:
        parent = self._open[-1] if self._open else None
        if isinstance(parent, Items):
            parent.values.append(value)
        elif parent and self._key:
            name, colon = self._key
            parent.entries[name], parent.colons[name], self._key = value, colon, None
        elif parent and isinstance(value, Scalar):
            self._key = value.value.lower(), self.source.text.find(":", value.end) + 1
