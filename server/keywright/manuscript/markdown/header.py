"""Finding the front matter."""

import re
from dataclasses import dataclass

from keywright.manuscript.markdown.values import Table
from keywright.manuscript.model import Source, Span

_EOL = r"[ \t]*+(?:\r\n?|\n)"
_OPENING = re.compile(rf"\ufeff?\s*+(?:<!--(?:(?!-->)[\s\S])*+-->\s*+)*+(---|\+\+\+){_EOL}")
_CLOSING = {
    "---": re.compile(rf"(?<![^\r\n])(?:---+|\.\.\.)(?:{_EOL}|[ \t]*\Z)"),
    "+++": re.compile(rf"(?<![^\r\n])\+\+\+(?:{_EOL}|[ \t]*\Z)"),
}
_FIRST_KEY = re.compile(r"\s*+(?:#[^\r\n]*+\s*+)*+[\"']?[\w-]++[\"']?[ ]*[:=]")
_BODY_AFTER_OPEN_HEADER = re.compile(rf"(?:\r\n|\r(?!\n)|\n){_EOL}(?![\s-]|[\w-]+ ?[:=])")


@dataclass(frozen=True)
class Header:
    table: Table
    span: Span
    """What is between the fences."""
    body_start: int


def read_header(source: Source) -> Header | None:
    text = source.text
    opening = _OPENING.match(text)
    if opening is None or not _FIRST_KEY.match(text, opening.end()):
        return None
    # Until the closing fence is typed, the front matter ends where something else begins.
    closing = _CLOSING[opening[1]].search(text, opening.end()) or _BODY_AFTER_OPEN_HEADER.search(text, opening.end())
    end, body_start = closing.span() if closing else (len(text), len(text))
    if opening[1] == "+++":
        from keywright.manuscript.markdown.toml_header import read_toml as read
    else:
        from keywright.manuscript.markdown.yaml_header import read_yaml as read
    return Header(read(source, opening.end(), end), Span(source.path, opening.end(), end), body_start)
