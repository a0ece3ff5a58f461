"""The values of YAML and TOML front matter, with the places where they are written."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from keywright.manuscript.model import Container, Span
from keywright.manuscript.reading.pieces import Origin

_ESCAPE = r"\\(?:x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|(?P<blank>[\s tnrvfNLP_])|.)"
_CHARACTER = {"double": re.compile(rf"{_ESCAPE}|\S"), "single": re.compile(r"''|\S")}


@dataclass(eq=False)
class Scalar(Origin):
    """A string. Offsets into its value are translated to the file, where it may be folded and escaped."""

    value: str = ""
    start: int = 0
    end: int = 0
    quotes: tuple[int, int] = (0, 0)
    """How many characters open and close it."""
    is_guessed: bool = False
    """Whether it failed to parse, so that there is no telling what an edit would make of it."""

    @property
    def written(self) -> Span:
        return Span(self.path, self.start, self.end)

    def span(self, start: int, end: int) -> Span:
        if start >= end:
            offset = self._places[start - 1][1] if 0 < start <= len(self.value) else self.start + self.quotes[0]
            return Span(self.path, offset, offset)
        return Span(self.path, self._places[start][0], self._places[end - 1][1])

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        """Folding changes only spaces, so the other characters of the value and of the source pair up in order."""
        start, end = self.start + self.quotes[0], self.end - self.quotes[1]
        pattern = _CHARACTER.get(self.container, re.compile(r"\S"))
        written = (found.span() for found in pattern.finditer(self.file_text, start, end) if not found.lastgroup)
        places = []
        place = (start, start)
        for character in self.value:
            place = (place[1], place[1]) if character.isspace() else next(written, (place[1], place[1]))
            places.append(place)
        return places


@dataclass
class Items:
    container: Container
    span: Span
    values: "list[Value]" = field(default_factory=list)


@dataclass
class Table:
    entries: "dict[str, Value]" = field(default_factory=dict)
    colons: dict[str, int] = field(default_factory=dict)
    """For each key, the offset just after the sign that follows it."""
    in_braces: bool = False

    def get(self, *keys: str) -> "Value | None":
        """The value of the first of these keys that is there."""
        return next((self.entries[key] for key in keys if key in self.entries), None)

    def table(self, key: str) -> "Table":
        return value if isinstance(value := self.entries.get(key), Table) else Table()


Value: TypeAlias = Scalar | Items | Table


def each(value: Value | None) -> list[Value]:
    """A key may hold one value or a list of them."""
    return value.values if isinstance(value, Items) else [value] if value else []


def strings(value: Value | None) -> list[str]:
    return [item.value for item in each(value) if isinstance(item, Scalar) and item.value]
