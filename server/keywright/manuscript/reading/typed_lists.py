"""Keyword lists that are typed by hand after a label such as "Keywords:"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from keywright.language import is_cyrillic
from keywright.manuscript.model import KeywordList, ListStyle, Span
from keywright.manuscript.reading.draft import Paragraph
from keywright.manuscript.reading.labels import CLASSIFICATION_LABEL, KEYWORD_LABEL
from keywright.manuscript.reading.letters import WRAPPERS, Letters
from keywright.manuscript.reading.lists import read_list
from keywright.manuscript.reading.pieces import BREAK, CLOSE, GAP, OPEN, SEPARATOR, Piece

_LONGEST_PARAGRAPH = 10_000
_FEWEST_IN_CAPITALS = 4
_MOST_WORDS, _MOST_WORDS_ON_AVERAGE = 14, 7

_STARTS_LINE = re.compile(rf"(?:^[\s{WRAPPERS}{SEPARATOR}]*|[{BREAK}.!?][\s{WRAPPERS}]*)\Z")
_STARTS_SOURCE_LINE = re.compile(rf"\n[\s{WRAPPERS}]*\Z")
_AFTER_LABEL = re.compile(rf"[\s{WRAPPERS}]*?(?P<mark>[:：.]|-{{2,3}}|[–—]|- )(?:[ {CLOSE}]*{CLOSE})?")
_YAML_LIST = re.compile(r"\[[^\]]*\]?")
_BLANK = re.compile(rf"[\s{WRAPPERS}{BREAK}]*")
_CLOSING_SENTENCE = re.compile(rf"(?<=\w{{3}}\.){CLOSE}* +[A-ZА-Я][^,;.]*+(?![,;])")
_LIST_END = re.compile(
    rf"(?<![,;{SEPARATOR}\s–—-])[ ]*+(?:{BREAK}|\n[ {OPEN}]*[A-ZА-Я][\w -]{{0,30}}{CLOSE}*:)|(?<=\w\w\.)[ {CLOSE}]*\n"
    rf"|(?<=\w) +(?={OPEN}+[A-ZА-Я][\w -]{{0,30}}{CLOSE}*:)"
)
_GOES_ON = re.compile(rf"[\s{CLOSE}]*[,;{SEPARATOR}]")


def take_typed_lists(paragraphs: Sequence[Paragraph], at: int) -> Iterator[KeywordList]:
    """The lists that are announced in one paragraph. They and their labels are cut out of the prose."""
    paragraph = paragraphs[at]
    text = "".join(piece.text for piece in paragraph.pieces)
    if len(text) + len(paragraph.pieces) > _LONGEST_PARAGRAPH or not KEYWORD_LABEL.search(text):
        return
    letters = Letters(paragraph.pieces)
    labels = list(_labels(letters.mask))
    kept: list[Piece] = []
    done = 0
    for (start, after, language), limit in zip(labels, [*(label[0] for label in labels[1:]), None], strict=False):
        rest = letters.mask[after:limit]
        end = after + _list_length(rest)
        found = _read(letters.cells[after:end], letters.cells[start:after], paragraph.kind == "label")
        if limit is None and _BLANK.fullmatch(rest):
            found = _take_following(paragraphs, at, found, marked=_AFTER_LABEL.search(letters.mask, start) is not None)
        if found:
            yield replace(found, language=language)
            kept += letters.cells[done:start]
            done = end
    if done:
        classified = CLASSIFICATION_LABEL.match(letters.mask[done:].lstrip(f" .\n{WRAPPERS}{BREAK}"))
        paragraph.pieces = kept if classified else kept + letters.cells[done:]


def take_list_in_capitals(paragraph: Paragraph) -> Iterator[KeywordList]:
    """The abstract of a Russian thesis or report gives its keywords in capitals, with no label, by GOST 7.32."""
    text = "".join(piece.text for piece in paragraph.pieces)
    if text.isupper() and is_cyrillic(text) and len(text) + len(paragraph.pieces) <= _LONGEST_PARAGRAPH:
        style = ListStyle(paragraph.pieces[0].origin.markup, in_capitals=True)
        found = read_list(paragraph.pieces, paragraph.pieces[0].span, style)
        if len(found.keywords) >= _FEWEST_IN_CAPITALS and _is_plausible(found):
            paragraph.pieces = []
            yield replace(found, language="ru")


def _labels(mask: str) -> Iterator[tuple[int, int, str | None]]:
    """Where each label starts and ends, and its language. The word in a sentence is no label."""
    for label in KEYWORD_LABEL.finditer(mask):
        before = mask[max(label.start() - 40, 0) : label.start()]
        styled = before.endswith(OPEN)
        punctuated = _AFTER_LABEL.match(mask, label.end())
        if _STARTS_LINE.search(before) and (len(before) < 40 or before.strip(f" \n{WRAPPERS}")):
            fresh = not before.rstrip(f" \n{WRAPPERS}").endswith((".", "!", "?"))
        elif punctuated and not label[0].islower() and (styled or _STARTS_SOURCE_LINE.search(before)):
            fresh = False
        else:
            continue
        if punctuated and (fresh or styled or punctuated["mark"] in ":："):
            yield label.start(), punctuated.end(), label.lastgroup
        elif fresh and styled and mask.startswith(CLOSE, label.end()):
            yield label.start(), label.end() + 1, label.lastgroup
        elif fresh and _BLANK.fullmatch(mask, label.end()):
            yield label.start(), len(mask), label.lastgroup


def _list_length(mask: str) -> int:
    """A list may wrap, but ends with a line that is broken or has a full stop, and before another label."""
    start = len(mask) - len(mask.lstrip(f" \n\t{WRAPPERS}{BREAK}"))
    listing = re.search("[,;]", mask)
    sentence = _CLOSING_SENTENCE.search(mask, listing.end()) if listing else None
    ends = (_LIST_END.search(mask, start + 1), CLASSIFICATION_LABEL.search(mask), sentence)
    end = min([_end_of_group(mask, start), *(found.start() for found in ends if found)])
    return len(mask) - len(mask[end:].lstrip(CLOSE))


def _end_of_group(mask: str, start: int) -> int:
    r"""Where a group that holds both the label and the list closes, as in `{\small Keywords: one, two}`."""
    depth = mask.count(OPEN, 0, start)
    for at in range(start, len(mask)):
        depth += (mask[at] == OPEN) - (mask[at] == CLOSE)
        if depth < 0 and mask[at] == CLOSE and not _GOES_ON.match(mask, at):
            return at
    return len(mask)


def _read(cells: Sequence[Piece], label: Sequence[Piece], under_heading: bool) -> KeywordList | None:
    """None for prose, and where a macro that we can't see may print the keywords."""
    last = next(cell for cell in reversed(label) if cell.role == CLOSE or cell.prints)
    place = Span(last.span.file, last.span.end, last.span.end)
    opening, closing = ("\n\n", "\n\n") if under_heading else (" ", "")
    style = ListStyle(last.origin.markup, last.origin.container, opening=opening, closing=closing)
    found = read_list(cells, place, style)
    unseen = not found.keywords and any(cell.role == GAP for cell in cells)
    return found if _is_plausible(found) and not unseen else None


def _is_plausible(found: KeywordList) -> bool:
    if _YAML_LIST.fullmatch(",".join(keyword.text for keyword in found.keywords)):
        return False  # It is YAML out of place.
    lengths = [len(keyword.text.split()) for keyword in found.keywords]
    return max(lengths, default=0) <= _MOST_WORDS and sum(lengths) <= _MOST_WORDS_ON_AVERAGE * len(lengths)


def _take_following(
    paragraphs: Sequence[Paragraph], at: int, empty: KeywordList | None, marked: bool
) -> KeywordList | None:
    """The list below a label that stands alone: one paragraph, or a run of bulleted items."""
    end = at + 1
    while end < len(paragraphs) and _is_item(paragraphs[end]):
        end += 1
    below = paragraphs[at + 1 : max(end, at + 2)]
    kind = "hidden" if paragraphs[at].kind == "hidden" else "prose"
    pieces = [piece for paragraph in below if paragraph.kind == kind for piece in paragraph.pieces]
    text = "".join(piece.text for piece in pieces)
    if empty is None or empty.style is None or not text or _has_own_label(pieces, text):
        return empty if marked or paragraphs[at].kind == "label" else None
    found = read_list(pieces[:_LONGEST_PARAGRAPH], empty.span, empty.style) if len(text) < 2000 else None
    if found and _is_plausible(found) and not _is_sentence(found):
        for paragraph in below:
            paragraph.pieces = []
        return found
    return empty if marked and paragraphs[at].kind != "label" else None


def _has_own_label(pieces: Sequence[Piece], text: str) -> bool:
    """Which "keyword extraction" at the head of a list is not."""
    if not KEYWORD_LABEL.match(text.lstrip()):
        return False
    return len(text) > _LONGEST_PARAGRAPH or any(_labels(Letters(pieces).mask))


def _is_item(paragraph: Paragraph) -> bool:
    return any(piece.role == SEPARATOR for piece in paragraph.pieces[:2])


def _is_sentence(found: KeywordList) -> bool:
    ends_with_stop = found.style is not None and found.style.stop is not None
    return ends_with_stop and sum(len(keyword.text.split()) for keyword in found.keywords) > 3.5 * len(found.keywords)
