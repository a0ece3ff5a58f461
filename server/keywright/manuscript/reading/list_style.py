"""How a list is written, so that a new keyword can be written alike."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from keywright.manuscript.model import Keyword, ListStyle, Span
from keywright.manuscript.reading.pieces import Piece, extent

_BULLET = re.compile(r"[-*+]|\d+[.)]|\\item")
_PLAIN_GAP = re.compile(r"(?:[\s,;，；、·•|/.–—*+-]|\\(?:and|sep|item|quad|\\)|\$\\(?:cdot|bullet)\$)+")


def style_of(
    keywords: Sequence[Keyword], stretches: Sequence[Sequence[Piece]], empty: ListStyle, stop: Span | None
) -> ListStyle:
    ends = next(ends for stretch in reversed(stretches) if (ends := extent(stretch)))
    origin = ends.head.origin
    text = origin.file_text
    placed = [(keyword.item, keyword.span) for keyword in keywords if keyword.item and keyword.item.file == origin.path]
    gaps = Counter(text[before.end : after.start] for (before, _), (after, _) in pairwise(placed))
    usual = next((gap for gap, _ in gaps.most_common() if _PLAIN_GAP.fullmatch(gap)), None)
    marks = (keyword.separator for keyword in keywords)
    mark = next((mark for mark in marks if mark and mark.file == origin.path and mark.start < mark.end), None)
    frames = {(text[item.start : span.start], text[span.end : item.end]) for item, span in placed}
    opening, closing = frames.pop() if len(frames) == 1 and len(placed) == len(keywords) else ("", "")
    separator = usual or (_spaced(mark, text, len(keywords)) if mark else empty.separator)
    separator += " " * separator[-1:].isalpha()  # A word would run into a command such as \and.
    container = empty.container if origin.container == "file" else origin.container
    return ListStyle(origin.markup, container, separator, opening, closing, stop, empty.in_capitals)


def _spaced(mark: Span, text: str, count: int) -> str:
    """A separator with the spaces that usually go with it, for a list that shows no clean example."""
    written = text[mark.start : mark.end].split()[0] if text[mark.start : mark.end].strip() else ","
    if _BULLET.fullmatch(written):
        written = re.sub(r"\d+", str(count + 1), written)
        return "\n" + re.split(r"[^ \t]", text[max(mark.start - 20, 0) : mark.start])[-1] + written + " "
    return f"{written} " if written in ",;." else f" {written} "
