"""TOML front matter. `tomllib` gives no positions, so we find the strings and it decodes them."""

import re
import tomllib

from keywright.manuscript.markdown.values import Items, Scalar, Table
from keywright.manuscript.model import Container, Source, Span
from keywright.manuscript.toml import parse_toml

_TOKEN = re.compile(
    r"""
      (?<![^\r\n]) [ \t]*+ (?: (?P<quote>["']?)(?P<key>[\w-]++)(?P=quote)[ \t]*= | (?P<table>\[[\[\w. -]++\]\]?) )
    | (?P<string> \"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:\"{3})? | '{3}(?:[^']|'(?!''))*+(?:'{3})?
                | "(?:[^"\\\r\n]|\\.)*+"? | '[^'\r\n]*+'? )
    | (?P<open>\[) | (?P<close>\]) | \#[^\r\n]*
    """,
    re.VERBOSE,
)


def parses(text: str) -> bool:
    try:
        parse_toml(text)
    except ValueError:
        return False
    return True


def read_toml(source: Source, start: int, end: int) -> Table:
    """The strings and the arrays of strings that come before the first table."""
    table = Table()
    key, array = "", None
    for token in _TOKEN.finditer(source.text, start, end):
        match token.lastgroup:
            case "table":
                break
            case "key":
                key, array = token["key"].lower(), None
                table.colons[key] = token.end()
            case "open":
                array = table.entries[key] = Items("array", Span(source.path, *token.span()))
            case "close":
                key, array = "", None
            case "string" if array:
                array.values.append(_scalar(source, token))
            case "string":
                table.entries.setdefault(key, _scalar(source, token))
    return table


def _scalar(source: Source, token: re.Match[str]) -> Scalar:
    written = token[0]
    width = 3 if written.startswith(written[0] * 3) else 1
    container: Container = "double" if written[0] == '"' else "literal"
    try:
        value, quotes, is_guessed = tomllib.loads(f"value = {written}")["value"], (width, width), False
    except tomllib.TOMLDecodeError:
        value, quotes, container, is_guessed = written[width:], (width, 0), "literal", True
    return Scalar(source.path, source.text, "markdown", container, value, *token.span(), quotes, is_guessed)
