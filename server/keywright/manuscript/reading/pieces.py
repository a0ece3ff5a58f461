"""What both readers turn markup into: pieces of printed text that remember where they were written."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Final, NamedTuple

from keywright.manuscript.model import Container, Markup, Span
from keywright.manuscript.reading.maths import render_maths

# A piece's role. Each is a control character, which stands for the piece where patterns are matched.
TEXT: Final = ""
"""Printed as it is written, character for character."""
SYMBOL: Final = "\x01"
"""Printed otherwise than it is written: an accented letter, a logo, an escape."""
MATHS: Final = "\x02"
CODE: Final = "\x03"
GAP: Final = "\x04"
"""Something that isn't words, such as a reference to a figure."""
BREAK: Final = "\x05"
SEPARATOR: Final = "\x06"
OPEN: Final = "\x0e"
CLOSE: Final = "\x0f"
"""This and OPEN surround what a group, an emphasis or a macro prints. Both have the span of the whole of it."""

GAP_MARK = "…"


@dataclass(eq=False)
class Origin:
    """The text that pieces' offsets refer to: a whole file, or a string that is quoted within one."""

    path: Path
    file_text: str
    markup: Markup
    container: Container = "file"

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, start, end)


@dataclass(slots=True)
class Piece:
    text: str
    origin: Origin
    start: int
    end: int
    role: str = TEXT

    @property
    def span(self) -> Span:
        return self.origin.span(self.start, self.end)

    @property
    def prints(self) -> bool:
        return self.role in (TEXT, SYMBOL, MATHS, CODE) and bool(self.text.strip())

    def cut(self, start: int, end: int | None = None) -> "Piece":
        """A part of a TEXT piece."""
        text = self.text[start:end]
        return Piece(text, self.origin, self.start + start, self.start + start + len(text))


class Extent(NamedTuple):
    """The pieces that print first and last, each replaced by its wrapper where only one end of that lies between."""

    head: Piece
    tail: Piece

    @property
    def span(self) -> Span:
        head, tail = self
        if head.origin is not tail.origin or tail.end < head.end:
            tail = head
        indent = len(head.text) - len(head.text.lstrip()) if head.role == TEXT else 0
        trail = len(tail.text) - len(tail.text.rstrip()) if tail.role == TEXT else 0
        return head.origin.span(head.start + indent, tail.end - trail)


def nesting(pieces: Sequence[Piece]) -> list[int]:
    """How many wrappers are open after each piece."""
    return list(accumulate((piece.role == OPEN) - (piece.role == CLOSE) for piece in pieces))


def extent(pieces: Sequence[Piece]) -> Extent | None:
    """None if nothing is printed."""
    first = next((index for index, piece in enumerate(pieces) if piece.prints), None)
    if first is None:
        return None
    last = next(index for index in range(len(pieces) - 1, -1, -1) if pieces[index].prints)
    head = pieces[first]
    opened = []
    for piece in pieces[first:last]:
        if piece.role == OPEN:
            opened.append(piece)
        elif piece.role == CLOSE and opened:
            opened.pop()
        elif piece.role == CLOSE:
            head = piece
    return Extent(head, opened[0] if opened else pieces[last])


_LIGATURES = (
    *(('"---', "—"), ('"=', "-"), ("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("<<", "«"), (">>", "»")),
    ("`", "‘"),
)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\ufeff]")
_GAPS = re.compile(r"…(?:[\s,;:–-]*+…)*+")
_ENCLOSED_GAP = re.compile(r"[(\[] ?… ?[)\]]")
_IDLE_GAP = re.compile(r" …(?: ?(?=[.,;:!?)])|$)")
_NO_WORD = re.compile(r"(?:[_@\\{}|^=$]|://|www\.)\S*")
_NUMBER = re.compile(r"[\d.,{} ]*\d(?:\\?%)?")
_LONGEST_TERM_MATHS = 12


def _tidy(text: str) -> str:
    for typed, printed in _LIGATURES:
        if typed[0] in text:
            text = text.replace(typed, printed)
    text = text.replace("\n", " ").strip()
    if "  " in text or not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", text)


def name_text(pieces: Sequence[Piece]) -> str:
    """The text of a title, a heading or a keyword, where maths and code are part of the name."""
    return _tidy("".join(render_maths(piece.text) if piece.role == MATHS else piece.text for piece in pieces))


def prose_text(pieces: Sequence[Piece], names: Collection[str] = ()) -> str:
    """The words of a paragraph. What is left out leaves a mark, so that its neighbours don't pass for a phrase.

    Code is left out unless it is one of the `names`, in lower case: a program is often named in code type.
    """
    parts = [piece.text for piece in pieces]
    for index, piece in enumerate(pieces):
        if piece.role == MATHS:
            parts[index] = _maths_in_prose(piece.text, parts, index)
        elif piece.role == GAP or (piece.role == CODE and piece.text.lower() not in names):
            parts[index] = f" {GAP_MARK} "
    text = _without_non_words(_tidy("".join(parts)))
    if GAP_MARK in text:
        text = _GAPS.sub(GAP_MARK, _ENCLOSED_GAP.sub(GAP_MARK, _GAPS.sub(GAP_MARK, text)))
        text = _IDLE_GAP.sub("", text).lstrip("… ,.")
    return f"{text} ".replace(" ,", ",").replace(" . ", ". ").rstrip()


def _without_non_words(text: str) -> str:
    """An address, an identifier or a formula that was typed as text is no word."""
    parts, done = [], 0
    for found in _NO_WORD.finditer(text):  # Looking for the signs is far quicker than testing each word.
        start, last = text.rfind(" ", 0, found.start()) + 1, found[0][-1]
        parts += [text[done:start], f"{GAP_MARK} {last}" if last in ".,;" else GAP_MARK]
        done = found.end()
    return "".join([*parts, text[done:]])


def _maths_in_prose(source: str, parts: Sequence[str], index: int) -> str:
    """Short maths stays where it is a number, or is joined to a word as in "top-$k$" and "CO$_2$"."""
    before = "".join(parts[max(index - 3, 0) : index])[-1:]
    after = "".join(parts[index + 1 : index + 4])[:1]
    if before.isalpha() or after.isalpha() or "-" in (before, after) or _NUMBER.fullmatch(source):
        printed = render_maths(source)
        if len(printed) <= _LONGEST_TERM_MATHS:
            return printed
    return f" {GAP_MARK} "
