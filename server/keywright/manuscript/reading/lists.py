"""Cutting a printed list into keywords."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from keywright.manuscript.model import Keyword, KeywordList, ListStyle, Span
from keywright.manuscript.reading.letters import WRAPPERS, Letters
from keywright.manuscript.reading.list_style import style_of
from keywright.manuscript.reading.pieces import (
    BREAK,
    CLOSE,
    GAP,
    OPEN,
    SEPARATOR,
    Piece,
    extent,
    name_text,
)
from keywright.manuscript.reading.separators import find_separators

_ENDING = re.compile(rf"[\s{WRAPPERS}{BREAK}{SEPARATOR},;，；·•]")
# These print nothing of a keyword, but the manuscript would be the worse for losing them with it.
_MUST_STAY = re.compile(
    r"\\(?:if[A-Za-z]*|else|fi|begin|end|label|footnote|thanks|\w*cite\w*)(?![A-Za-z])|[\r\n] *\\[A-Za-z]+ *[\r\n]"
    r"|\[[\^@]|\^\[|\\(?:[vV]erb|lstinline|mintinline)[^%\r\n]{0,500}%"  # That percent sign would pass for a comment.
)
_ABBREVIATION = re.compile(r"(?:\b(?:al|etc|spp?|Inc)|\.\w)\.$")


def read_list(pieces: Iterable[Piece], place: Span, empty: ListStyle) -> KeywordList:
    """`place` is where a first keyword would go, and `empty` the style to use until the list shows its own."""
    letters = Letters(pieces)
    cells, mask = letters.cells, letters.mask
    end, stop = _ending(letters)
    cuts = [found.span() for found in find_separators(mask[:end])]
    # What trails the last keyword prints nothing of it, but may close its wrappers.
    cells = [*cells[:end], *(cell for cell in cells[end:] if cell.role in (OPEN, CLOSE))]
    edges = [(0, 0), *cuts, (len(cells), len(cells))]
    marks = [None, *(_joined(cells[start], cells[end - 1]) for start, end in cuts), None]
    stretches = [cells[before[1] : after[0]] for before, after in pairwise(edges)]
    bulleted = len(stretches) > 1 and extent(stretches[0]) is None
    # Where each keyword has a command of its own, nothing is written between them.
    called = any(mark and mark.start == mark.end for mark in marks)
    alone = not called and sum(extent(stretch) is not None for stretch in stretches) == 1
    keywords = tuple(
        keyword
        for stretch, (before, after) in zip(stretches, pairwise(marks), strict=True)
        if (keyword := _keyword(stretch, (before, after) if bulleted else (after, before), alone))
    )
    if not keywords:
        return KeywordList((), place, style=empty)
    style = style_of(keywords, stretches, replace(empty, separator="\n") if called else empty, stop)
    if called and not style.opening:  # Without a command to copy, there is no safe way to write a keyword.
        return KeywordList(keywords, _covering(keywords))
    return KeywordList(keywords, _covering(keywords), style=style)


def _ending(letters: Letters) -> tuple[int, Span | None]:
    """Where the last keyword ends, and the full stop after it."""
    mask, end = letters.mask, len(letters.mask)
    while end and _ENDING.match(mask, end - 1):
        end -= 1
    if mask[end - 1 : end] in (".", "。") and not _ABBREVIATION.search(mask, max(end - 6, 0), end):
        return end - 1, letters.cells[end - 1].span
    return end, None


def _joined(first: Piece, last: Piece) -> Span:
    return first.origin.span(first.start, last.end) if first.origin is last.origin else first.span


def _covering(keywords: Sequence[Keyword]) -> Span:
    spans = [keyword.item or keyword.span for keyword in keywords if keyword.span.file == keywords[0].span.file]
    return Span(spans[0].file, min(span.start for span in spans), max(span.end for span in spans))


def _keyword(cells: Sequence[Piece], neighbours: Iterable[Span | None], alone: bool) -> Keyword | None:
    text = name_text(cells)
    ends = extent(cells)
    if ends is None or not any(map(str.isalnum, text)):
        return None
    span, source = ends.span, ends.head.origin.file_text
    opened = [cell for cell in cells if cell.role == OPEN]
    closed = {cell.span for cell in cells if cell.role == CLOSE}
    whole = closed.intersection(cell.span for cell in opened)
    intact = ends.head.origin is ends.tail.origin and ends.head.start <= ends.tail.start
    intact = intact and all(end.span in whole for end in ends if end.role in (OPEN, CLOSE))
    intact = intact and _balanced(source[span.start : span.end])
    item = span
    if own := _own_wrapper(cells, whole):
        # A keyword that is a macro's work is written where the macro is called.
        if not (intact and own.span.file == span.file and own.span.start <= span.start and span.end <= own.span.end):
            span, source, intact = own.span, own.origin.file_text, True
        item = span if alone else own.span
    # A command that we don't know may print a part of the keyword, and an open group may not end where we guess.
    written = source[item.start : item.end]
    if not (intact and _balanced(written)) or _MUST_STAY.search(written) or any(cell.role == GAP for cell in cells):
        return Keyword(text, span)
    return Keyword(text, span, item, next((mark for mark in neighbours if mark and _beside(item, mark, source)), None))


def _own_wrapper(cells: Sequence[Piece], whole: set[Span]) -> Piece | None:
    """The outermost wrapper that holds all of this keyword and no other."""
    for start, cell in enumerate(cells):
        if cell.prints:
            break
        if cell.role == OPEN and cell.span in whole:
            rest = (index for index in range(start + 1, len(cells)) if cells[index].role == CLOSE)
            end = next((index for index in rest if cells[index].span == cell.span), start)
            if extent(cells[start:end]) is not None:
                return cell if extent(cells[end:]) is None else None
    return None


def _balanced(source: str) -> bool:
    depth = 0
    for brace in re.findall(r"\\.|%.*|[{}]", source):
        depth += (brace == "{") - (brace == "}")
        if depth < 0:
            return False
    return depth == 0


def _beside(item: Span, mark: Span, source: str) -> bool:
    """Whether a separator is written next to an item, and not in a macro or another group."""
    between = source[item.end : mark.start] if item.end <= mark.start else source[mark.end : item.start]
    apart = item.end <= mark.start or mark.end <= item.start
    return mark.file == item.file and apart and not re.search(r"[{}]", between.replace("{}", ""))
