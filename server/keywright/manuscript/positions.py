"""Offsets as lines and columns, the way editors count them."""

import re
from bisect import bisect_right

LINE_END = re.compile(r"\r\n?|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def _units(text: str, encoding: str) -> int:
    codec, width = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // width


class LineIndex:
    """Lines and columns start at 0. A column counts the code units of `encoding`: utf-8, utf-16 or utf-32."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(end.end() for end in LINE_END.finditer(text))]

    def line(self, number: int) -> str:
        """A line without its end."""
        following = self._starts[number + 1] if number + 1 < len(self._starts) else None
        return self._text[self._starts[number] : following].rstrip("\r\n")

    def position(self, offset: int, encoding: str = "utf-32") -> tuple[int, int]:
        offset = min(max(offset, 0), len(self._text))
        number = bisect_right(self._starts, offset) - 1
        return number, _units(self._text[self._starts[number] : offset], encoding)

    def offset(self, line: int, column: int, encoding: str = "utf-32") -> int:
        """A position past the end of a line or of the text means that end; one inside a character, its start."""
        if line >= len(self._starts):
            return len(self._text)
        line = max(line, 0)
        text = self.line(line)
        fitting = bisect_right(range(1, len(text) + 1), column, key=lambda length: _units(text[:length], encoding))
        return self._starts[line] + fitting


def line_start(text: str, offset: int) -> int:
    after_feed = text.rfind("\n", 0, offset) + 1
    return max(after_feed, text.rfind("\r", after_feed, offset) + 1)


def line_end(text: str, offset: int) -> int:
    end = LINE_END.search(text, offset)
    return end.start() if end else len(text)


def newline_of(text: str) -> str:
    end = LINE_END.search(text)
    return end[0] if end else "\n"


def with_line_feeds(text: str) -> str:
    """The same text at the same offsets, but with only one kind of line end for a scanner to know."""
    return text.replace("\r\n", " \n").replace("\r", "\n")
