"""Cutting a printed list into keywords, and noting how it is written."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from keywright.manuscript.limits import MAX_LIST_CHARACTERS, LimitError
from keywright.manuscript.model import Keyword, KeywordList, ListStyle, Span
from keywright.manuscript.pieces import (
    BREAK,
    CLOSE,
    GAP,
    MATHS,
    OPEN,
    SEPARATOR,
    SYMBOL,
    TEXT,
    Piece,
    extent,
    name_text,
)

WRAPPERS = OPEN + CLOSE
_BLANK = f"\\s{WRAPPERS}{BREAK}"
_COMMA = re.compile(r"(?:(?<!\d),|,(?!\d+[-,′']))(?:\s+(?:and|&)(?=\s[^,]*$))?|[，、،]")
_SEMICOLON = re.compile("[;；]")
_DASH = re.compile(rf"(?<=[{_BLANK}])(?:-{{2,3}}|[–—])(?=[{_BLANK}]|$)|---|—")
# The strongest first: a list's keywords may hold any separator that is weaker than its own.
_SEPARATORS = (
    re.compile(f"[{SEPARATOR}·•∙]"),
    _SEMICOLON,
    _DASH,
    _COMMA,
    re.compile(r"\||(?<=\s)/(?=\s)"),
    re.compile(rf"(?<=\w\w)(?<!\bSt|\bvs)\.(?=[{_BLANK}])"),
    re.compile(BREAK),
)
_RUN_OF_COMMAS = re.compile(",[^,;]*,")
_BRACKETED = re.compile(rf"\([^(){SEPARATOR}]*\)")
_ENDING = re.compile(rf"[{_BLANK}{SEPARATOR},;，；·•]")
_ABBREVIATION = re.compile(r"(?:\b(?:al|etc|spp?|Inc)|\.\w)\.$")
_PLAIN_GAP = re.compile(r"(?:[\s,;，；、·•|/.–—*+-]|\\(?:and|sep|item|quad|\\)|\$\\(?:cdot|bullet)\$)+")
_CONTROLS = str.maketrans(dict.fromkeys(range(9), " ") | {0x0E: " ", 0x0F: " "})


class Letters:
    """Pieces cut into single characters, with a string of the same length for patterns to match."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.cells: list[Piece] = []
        for piece in pieces:
            if len(self.cells) + len(piece.text) > MAX_LIST_CHARACTERS:
                raise LimitError(piece.origin.path, MAX_LIST_CHARACTERS, "characters a keyword list")
            self.cells += [piece.cut(at, at + 1) for at in range(len(piece.text))] if piece.role == TEXT else [piece]
        self.mask = "".join(map(_stand_in, self.cells))


def _stand_in(cell: Piece) -> str:
    if cell.role == MATHS and cell.text.strip() in (r"\cdot", r"\bullet", r"\mid", "|"):
        return SEPARATOR
    if cell.role == SYMBOL and cell.text.isspace():
        return "\n" if cell.text == "\n" else " "
    if cell.role == TEXT or (cell.role == SYMBOL and len(cell.text) == 1):
        return cell.text.translate(_CONTROLS)
    return cell.role


def _separators(mask: str) -> list[re.Match[str]]:
    """Every occurrence of the list's own separator."""
    mask = _BRACKETED.sub(lambda bracketed: "x" * len(bracketed[0]), mask)
    commas = list(_COMMA.finditer(mask))
    for pattern in _SEPARATORS:
        found = list(pattern.finditer(mask))
        if pattern is _SEMICOLON and 0 < len(found) < len(commas) and _RUN_OF_COMMAS.search(mask):
            return sorted(found + commas, key=re.Match.start)
        if found and not (pattern is _DASH and len(found) < len(commas)):
            return found
    return []


def would_split(phrase: str, separator: str, others: Sequence[str]) -> bool:
    """Whether a list of the others and this phrase would be cut inside it, or at other places because of it."""
    own = re.sub(r"\\(?:and|sep|item)|\$.*\$|\n\s*[-*+] ", SEPARATOR, separator).replace("\\\\", BREAK)
    cuts = ([found.span() for found in _separators(own.join([*others, last]))] for last in (phrase, "word"))
    return next(cuts) != next(cuts)


def read_list(pieces: Iterable[Piece], place: Span, empty: ListStyle) -> KeywordList:
    """`place` is where a first keyword would go, and `empty` the style to use until the list shows its own."""
    letters = Letters(pieces)
    cells, mask = letters.cells, letters.mask
    end = len(mask)
    while end and _ENDING.match(mask, end - 1):
        end -= 1
    stop = None
    if mask[end - 1 : end] in (".", "。") and not _ABBREVIATION.search(mask, max(end - 6, 0), end):
        end -= 1
        stop = cells[end].span
    cuts = [found.span() for found in _separators(mask[:end])]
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
    style = _style(keywords, stretches, replace(empty, separator="\n") if called else empty, stop)
    if called and not style.opening:  # Without a command to copy, there is no safe way to write a keyword.
        return KeywordList(keywords, _covering(keywords))
    return KeywordList(keywords, _covering(keywords), style=style)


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
    if not intact or not _balanced(source[item.start : item.end]) or any(cell.role == GAP for cell in cells):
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
    for brace in re.findall(r"\\.|[{}]", source):
        depth += (brace == "{") - (brace == "}")
        if depth < 0:
            return False
    return depth == 0


def _beside(item: Span, mark: Span, source: str) -> bool:
    """Whether a separator is written next to an item, and not in a macro or another group."""
    between = source[item.end : mark.start] if item.end <= mark.start else source[mark.end : item.start]
    apart = item.end <= mark.start or mark.end <= item.start
    return mark.file == item.file and apart and not re.search(r"[{}]", between.replace("{}", ""))


def _style(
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
    separator = usual or (_spaced(mark, text) if mark else empty.separator)
    container = empty.container if origin.container == "file" else origin.container
    return ListStyle(origin.markup, container, separator, opening, closing, stop)


def _spaced(mark: Span, text: str) -> str:
    """A separator with the spaces that usually go with it, for a list that shows no clean example."""
    written = text[mark.start : mark.end].split()[0] if text[mark.start : mark.end].strip() else ","
    if written in ("-", "*", "+", r"\item"):
        return "\n" + re.split(r"[^ \t]", text[max(mark.start - 20, 0) : mark.start])[-1] + written + " "
    return f"{written} " if written in ",;." else f" {written} "
