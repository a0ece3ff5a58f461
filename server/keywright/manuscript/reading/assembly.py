"""From a reader's notes to a manuscript: which title, which lists, what is abstract and what is prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from keywright.language import is_cyrillic
from keywright.manuscript.model import KeywordList, Manuscript, Markup, Passage, Section, Span
from keywright.manuscript.reading.draft import Draft, Paragraph, Part, Rank
from keywright.manuscript.reading.labels import (
    ABSTRACT,
    CLASSIFICATION_LABEL,
    INTRODUCTION,
    NOT_THE_WORK,
    SUMMARY,
    TRANSLATED_ABSTRACT,
    bare_heading,
)
from keywright.manuscript.reading.letters import Letters
from keywright.manuscript.reading.pieces import extent, prose_text
from keywright.manuscript.reading.typed_lists import take_list_in_capitals, take_typed_lists

_FRONT_MATTER_LENGTH = 12_000
_CLOSING_PARAGRAPHS = 4
_LONGEST_ABSTRACT = 12_000
_LONGEST_TYPED_ABSTRACT = 2_500
_TITLE_PAGE_WORDS = 30
_TYPED_ABSTRACT = re.compile(rf"[\s\x0e]*(?:{ABSTRACT.pattern})[\s\x0f]*(?:[:.—–]|-{{2,3}}|\x05|\Z)", re.IGNORECASE)
_NAME = re.compile(r"\w(?:[\w.-]*\w)?")
_LETTER = re.compile(r"[^\W\d_]{2}")


def assemble(draft: Draft, markup: Markup, usual_citation: str) -> Manuscript:
    parts = list(_with_typed_abstracts(draft.parts))
    _mark_abstracts(parts)
    for part, at in _places_for_labels(parts):
        unlabelled = take_list_in_capitals(part.paragraphs[at]) if part.is_abstract and not draft.lists else ()
        for found in chain(take_typed_lists(part.paragraphs, at), unlabelled):
            draft.add_list(found, number=part.paragraphs[at].number - 1)
    title = min(draft.titles, key=lambda title: title[0], default=(None, None))[1]
    lists = _best_lists(draft)
    names = {keyword.text.lower() for found in lists for keyword in found.keywords}
    names.update(_NAME.findall(title.text.lower()) if title else ())
    abstracts, sections = _prose(parts, draft.has_headings, names)
    styles = draft.citation_styles
    return Manuscript(
        root=draft.sources.root,
        format=markup,
        sources=draft.sources.read,
        title=title,
        abstracts=abstracts,
        authors=tuple(dict.fromkeys(draft.authors)),
        keyword_lists=lists,
        sections=sections,
        document_class=draft.document_class,
        bibliographies=tuple(draft.bibliographies),
        cited_keys=frozenset(draft.cited_keys),
        missing_chapters=tuple(draft.missing),
        wanted=frozenset(draft.sources.wanted),
        citation_style=max(styles, key=styles.__getitem__, default=usual_citation),
        dismissals=tuple(draft.dismissals),
        declarations=frozenset(draft.declarations),
        landmarks=draft.landmarks,
    )


def _length(paragraph: Paragraph) -> int:
    return sum(len(piece.text) for piece in paragraph.pieces) if paragraph.kind == "prose" else 0


def _with_typed_abstracts(parts: Sequence[Part]) -> Iterator[Part]:
    """The word "Abstract" may be set by hand: before the first sections, or at the end of a Russian paper."""
    declared = [part for part in parts if part.is_abstract or ABSTRACT.fullmatch(bare_heading(part.heading))]
    scripts = {is_cyrillic(_opening(paragraph)) for part in declared for paragraph in part.paragraphs[:1]}
    for index, part in enumerate(parts):
        near_an_end = index < 4 or (True in scripts and index >= len(parts) - 2)
        yield from _cut_at_labels(part, scripts) if near_an_end and part not in declared else [part]


def _cut_at_labels(part: Part, scripts: set[bool]) -> Iterator[Part]:
    """A label that shares its paragraph claims only that. One that stands alone claims a few."""
    current, room = replace(part, paragraphs=[]), 0
    for paragraph in part.paragraphs:
        label = ABSTRACT.match(_opening(paragraph))
        if label and is_cyrillic(label[0]) not in scripts and _cut_abstract_label(paragraph):
            yield current
            scripts.add(is_cyrillic(label[0]))
            current, room = Part(is_abstract=True), 0 if extent(paragraph.pieces) else _LONGEST_TYPED_ABSTRACT
        elif current.is_abstract and _length(paragraph) > room and any(map(_length, current.paragraphs)):
            yield current
            current = replace(part, paragraphs=[], resumed=True)
        if extent(paragraph.pieces):
            current.paragraphs.append(paragraph)
            room -= _length(paragraph)
    yield current


def _opening(paragraph: Paragraph) -> str:
    return "".join(piece.text[:60] for piece in paragraph.pieces[:8]).lstrip()


def _cut_abstract_label(paragraph: Paragraph) -> bool:
    if sum(len(piece.text) + 1 for piece in paragraph.pieces) > _LONGEST_ABSTRACT:
        return False
    letters = Letters(paragraph.pieces)
    label = _TYPED_ABSTRACT.match(letters.mask)
    if label:
        paragraph.pieces = letters.cells[label.end() :]
    return label is not None


def _mark_abstracts(parts: Sequence[Part]) -> None:
    """A section headed "Abstract" is one. Failing all else, so is a "Summary" that opens the text or closes a book."""
    for part in parts:
        part.is_abstract |= bool(ABSTRACT.fullmatch(bare_heading(part.heading)))
    headed = [part for part in parts if part.heading and not part.is_abstract]
    chapters = [part for part in headed if part.level < 1]
    if not any(part.is_abstract and not TRANSLATED_ABSTRACT.fullmatch(bare_heading(part.heading)) for part in parts):
        for part in headed[:2] + chapters[:4] + chapters[:3:-1]:
            if SUMMARY.fullmatch(bare_heading(part.heading)):
                part.is_abstract = True
                break


def _places_for_labels(parts: Sequence[Part]) -> Iterator[tuple[Part, int]]:
    """Keywords are listed before the introduction, beside an abstract or at the very end; elsewhere it is a topic."""
    last = max((paragraph.number for part in parts for paragraph in part.paragraphs[-1:]), default=0)
    room = _FRONT_MATTER_LENGTH
    for part in parts:
        if INTRODUCTION.fullmatch(bare_heading(part.heading)):
            room = 0
        for at, paragraph in enumerate(part.paragraphs):
            beside_abstract = part.is_abstract or (part.resumed and at < _CLOSING_PARAGRAPHS)
            if room > 0 or beside_abstract or paragraph.number > last - _CLOSING_PARAGRAPHS:
                yield part, at
                room -= _length(paragraph)


def _best_lists(draft: Draft) -> tuple[KeywordList, ...]:
    """A printed list beats metadata, and a list that is printed twice counts once."""
    filled = [found for found in draft.lists if found.keywords.keywords]
    candidates = filled or [found for found in draft.lists if found.rank == Rank.DECLARED][:1]
    best = min((found.rank for found in candidates), default=Rank.DECLARED)
    ordered = sorted((found for found in candidates if found.rank == best), key=lambda found: found.number)
    return tuple({found.keywords.span: found.keywords for found in ordered}.values())


def _passages(part: Part, names: set[str]) -> Iterator[Passage]:
    for paragraph in part.paragraphs:
        if paragraph.kind == "prose" and (ends := extent(paragraph.pieces)):
            text = prose_text(paragraph.pieces, names)
            if _LETTER.search(text) and not CLASSIFICATION_LABEL.match(text):
                yield Passage(text, ends.span, paragraph.pieces)


def _prose(
    parts: Sequence[Part], has_headings: bool, names: set[str]
) -> tuple[tuple[Passage, ...], tuple[Section, ...]]:
    abstracts: list[Passage] = []
    sections: list[Section] = []
    for part in parts:
        if NOT_THE_WORK.fullmatch(bare_heading(part.heading)) and not part.is_abstract:
            continue
        paragraphs = list(_passages(part, names))
        if part.is_abstract:
            abstract, paragraphs = _split_abstract(paragraphs)
            abstracts += [abstract] if abstract else []
        elif has_headings and not part.heading:
            paragraphs = [passage for passage in paragraphs if not _is_title_page_line(passage.text)]
        if paragraphs or (part.heading and not part.is_abstract and not part.resumed):
            sections.append(Section(part.heading, tuple(paragraphs), part.level))
    return tuple(abstracts), tuple(sections)


def _is_title_page_line(text: str) -> bool:
    return text.count(" ") < _TITLE_PAGE_WORDS and not text.endswith((".", "!", "?"))


def _split_abstract(paragraphs: list[Passage]) -> tuple[Passage | None, list[Passage]]:
    """An abstract that no heading ends would take in the whole text, so what is too much goes on as prose."""
    count, length = 0, 0
    while count < len(paragraphs) and length < _LONGEST_ABSTRACT:
        length += len(paragraphs[count].text)
        count += 1
    taken = paragraphs[:count]
    if not taken:
        return None, []
    runs = (list(run) for _, run in groupby(taken, key=lambda passage: passage.span.file))
    main = max(runs, key=lambda run: sum(len(passage.text) for passage in run))
    span = Span(main[0].span.file, min(each.span.start for each in main), max(each.span.end for each in main))
    pieces = [piece for passage in taken for piece in passage.pieces]
    return Passage(" ".join(passage.text for passage in taken), span, pieces), paragraphs[count:]
