"""Inserting a citation into running text."""

import re
from collections.abc import Iterator
from pathlib import Path

from keywright.manuscript.editing.escaping import can_write
from keywright.manuscript.editing.validity import keeping_metadata_valid
from keywright.manuscript.markdown.extensions import CROSS_REFERENCE
from keywright.manuscript.model import Edit, Manuscript, Passage, Span
from keywright.manuscript.reading.pieces import TEXT, Origin, nesting

_KEY = re.compile(r"[^\s,{}%#\\~$\"'`\[\];@]+")
_PLAIN_PANDOC_KEY = re.compile(r"\w+(?:[:.&+?/-]\w+)*")
_REST_OF_WORD = re.compile(r"\S*")
_WORD_END = re.compile(r"\w[)”»]?(?=[.,;:!?]*(?:\s|\Z))")
_ENDS_WORD = re.compile(r"[.,;:!?]*(?:[\s~]|\Z)|[.,;:!?]+[}\\%\"']|\}(?![\w-])")
_FOLLOWING = {
    "latex": re.compile(r"[\s~]*\\(?:cite|citep|autocite|parencite)\{(?=[^\s}])"),
    "markdown": re.compile(rf"\s*\[(?=@(?!{CROSS_REFERENCE.pattern})[\w{{][^\[\]]*+\](?!\())"),
}


@keeping_metadata_valid
def insert_citation(manuscript: Manuscript, file: Path, offset: int, key: str) -> tuple[Edit, ...]:
    """Cite after the word at the offset, or else after the nearest word of plain prose."""
    passages = [each for each in (*manuscript.abstracts, *manuscript.paragraphs()) if each.span.file == file]
    if not (passages and _KEY.fullmatch(key) and can_write(manuscript, manuscript.sources[file], key)):
        return ()
    nearest = min(passages, key=lambda each: (_distance(each.span, offset), each.span.end - each.span.start))
    places = dict(_word_ends(nearest))
    text = manuscript.sources[file].text
    word = _REST_OF_WORD.match(text, offset)
    reach = word.end() if word else offset
    at = max((place for place in places if place <= reach), default=min(places, default=None))
    if at is None:
        return ()
    origin = places[at]
    style = manuscript.citation_style
    # A Markdown chapter of a LaTeX thesis cites in its own way, and the other way round.
    if origin.markup == "latex" and not style.startswith("\\"):
        style = r"\cite"
    elif (
        origin.markup == "markdown"
        and style.startswith("\\")
        and (manuscript.format == "latex" or origin.container != "file")
    ):
        style = "[@]"
    mention = f"@{key}" if _PLAIN_PANDOC_KEY.fullmatch(key) else f"@{{{key}}}"
    if following := _FOLLOWING[origin.markup].match(text, at):
        at, citation = following.end(), f"{key}," if origin.markup == "latex" else f"{mention}; "
    elif style.startswith("\\"):
        citation = f"{'~' if origin.markup == 'latex' else ' '}{style}{{{key}}}"
    else:
        citation = f" [{mention}]" if style == "[@]" else f" {style}`{key}`"
    return (Edit(Span(file, at, at), citation),)


def _distance(span: Span, offset: int) -> int:
    return max(span.start - offset, offset - span.end, 0)


def _word_ends(passage: Passage) -> Iterator[tuple[int, Origin]]:
    """Ends of words that are in no group, link or macro of their own."""
    texts = [
        (piece, depth)
        for piece, depth in zip(passage.pieces, nesting(passage.pieces), strict=True)
        if piece.role == TEXT and piece.prints
    ]
    outermost = min((depth for _, depth in texts), default=0)
    for piece, depth in texts:
        if depth == outermost and piece.origin.path == passage.span.file:
            for word in _WORD_END.finditer(piece.text):
                end = piece.origin.span(piece.start + word.start(), piece.start + word.end()).end
                if passage.span.start < end <= passage.span.end and _ENDS_WORD.match(piece.origin.file_text, end):
                    yield end, piece.origin
