"""Reading BibTeX of any size, a few entries at a time."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from keywright.errors import KeywrightError
from keywright.library.paper import Entry

LONGEST_ENTRY = 20_000_000
"""Characters. A gzip file can unpack to any size, so memory must be bounded by something."""

_MOST_BORROWED = 10_000
"""Characters that abbreviations may add to a field, or a `crossref` to an entry. Either multiplies a file's size."""

_CHUNK = 500_000
_BLOCK_START = re.compile(r"\s*@\w+\s*[{(]")
_KEY = re.compile(_BLOCK_START.pattern + r"\s*([^\s,]+)")
_VALUE_MARK = re.compile(r'\\.|[{}"#]')
_PARENT_TYPES = frozenset({"proceedings", "book", "collection", "mvproceedings", "mvbook", "xdata"})
_NOT_INHERITED = frozenset({"title", "abstract", "doi", "url", "crossref", "pages"})
_MONTHS = "January February March April May June July August September October November December"

# Broken entries are counted; the parser's own account of each would flood the terminal.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Broken:
    """The source of an entry that can't be read."""

    raw: str

    @property
    def key(self) -> str:
        return found[1] if (found := _KEY.match(self.raw)) else ""

    @property
    def unclosed(self) -> bool:
        return self.raw.count("{") > self.raw.count("}")


def read_entries(lines: Iterable[str]) -> Iterator[Entry | Broken]:
    """Every entry, made to stand alone. Those with a `crossref` come last, since their parents follow them."""
    parents: dict[str, dict[str, str]] = {}
    children = []
    for entry in _read_blocks(lines):
        if isinstance(entry, Entry) and entry.type in _PARENT_TYPES:
            parents[entry.key.lower()] = _heritage(entry)
        if isinstance(entry, Entry) and "crossref" in entry.fields:
            children.append(entry)
        else:
            yield entry
    for child in children:
        yield replace(child, fields={**parents.get(child.fields["crossref"].lower(), {}), **child.fields})


def _read_blocks(lines: Iterable[str]) -> Iterator[Entry | Broken]:
    abbreviations = {month[:3].lower(): month for month in _MONTHS.split()}
    for chunk in _chunks(lines):
        for parsed in parse_string(chunk, parse_stack=[]).blocks:
            block = _despite_repeats(parsed)
            if isinstance(block, model.String):
                abbreviations[block.key.lower()] = _expand(block.value, abbreviations)
            elif isinstance(block, model.Entry):
                # Of a repeated field, BibTeX takes the first.
                fields = {field.key.lower(): _expand(field.value, abbreviations) for field in reversed(block.fields)}
                yield Entry(block.entry_type, block.key, fields)
            elif isinstance(block, model.ParsingFailedBlock):
                yield Broken(block.raw or "")


def _despite_repeats(block: model.Block) -> model.Block:
    """The parser gives up on a repeated key or field, which exports often have."""
    while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block is not None:
        block = block.ignore_error_block
    return block


def _chunks(lines: Iterable[str]) -> Iterator[str]:
    chunk: list[str] = []
    size = 0
    for line in lines:
        if size > _CHUNK and _BLOCK_START.match(line):
            yield "".join(chunk)
            chunk, size = [], 0
        chunk.append(line)
        size += len(line)
        if size > LONGEST_ENTRY:
            raise KeywrightError(f"it has an entry of over {LONGEST_ENTRY:,} characters, which is the limit")
    yield "".join(chunk)


def _expand(value: str, abbreviations: dict[str, str]) -> str:
    parts = _concatenated(value) if "#" in value else [value]
    texts = [part[1:-1] if part[:1] in '{"' else abbreviations.get(part.lower(), part) for part in parts]
    if sum(map(len, texts)) > len(value) + _MOST_BORROWED:
        raise KeywrightError(f"its abbreviations add over {_MOST_BORROWED:,} characters to a field, which is the limit")
    return "".join(texts)


def _concatenated(value: str) -> list[str]:
    """The parts of `acl # " 2019"`. A # inside braces or quotes is text."""
    parts = []
    start = depth = 0
    quoted = False
    for mark in _VALUE_MARK.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0] == '"':
            quoted = not quoted
        elif depth == 0 and mark[0] == "#" and not quoted:
            parts.append(value[start : mark.start()].strip())
            start = mark.end()
    return [*parts, value[start:].strip()]


def _heritage(parent: Entry) -> dict[str, str]:
    """The fields that a parent's children get. Where there is too much, the longest are left out."""
    fields = {name: value for name, value in parent.fields.items() if name not in _NOT_INHERITED}
    if "title" in parent.fields:
        fields.setdefault("booktitle", parent.fields["title"])
    names = sorted(fields, key=lambda name: len(fields[name]))
    totals = accumulate(len(name) + len(fields[name]) for name in names)
    return {name: fields[name] for name, total in zip(names, totals, strict=True) if total <= _MOST_BORROWED}
