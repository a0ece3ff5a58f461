"""What a reader notes down on its way through the sources."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Literal

from keywright.manuscript.files import Sources, real
from keywright.manuscript.limits import MAX_KEYWORDS, LimitError
from keywright.manuscript.model import Dismissal, KeywordList, Passage, Span
from keywright.manuscript.reading.dismissals import read_dismissal
from keywright.manuscript.reading.labels import ABSTRACT, KEYWORD_LABEL, bare_heading
from keywright.manuscript.reading.pieces import Piece, extent, name_text


class Rank(IntEnum):
    """How sure a source of a title or a list is. Only the best that a manuscript has counts."""

    DECLARED = 0
    DEFINED = 1
    """An option or a macro that is named for it, for the class to print."""
    HAND_SET = 2
    METADATA = 3
    STRAY = 4


@dataclass(slots=True)
class Paragraph:
    pieces: list[Piece]
    number: int
    kind: Literal["prose", "label", "hidden"] = "prose"
    """A label is a heading that announces keywords. Hidden text isn't prose, but may hold a typed list."""


@dataclass(eq=False)
class Part:
    """A section, or an abstract that the markup declares."""

    heading: str = ""
    level: int = 1
    is_abstract: bool = False
    paragraphs: list[Paragraph] = field(default_factory=list)
    resumed: bool = False
    """Whether this goes on with a section that an abstract interrupted."""


@dataclass
class FoundList:
    keywords: KeywordList
    rank: Rank
    number: int
    """That of the paragraph before it."""


class Draft:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.parts = [Part()]
        self.titles: list[tuple[Rank, Passage]] = []
        self.lists: list[FoundList] = []
        self.authors: list[str] = []
        self.document_class: str | None = None
        self.bibliographies: dict[Path, None] = {}
        self.cited_keys: set[str] = set()
        self.citation_styles: Counter[str] = Counter()
        self.missing: list[Passage] = []
        self.dismissals: list[Dismissal] = []
        self.declarations: set[str] = set()
        self.landmarks: dict[str, Span] = {}
        self.has_headings = False
        self._paragraphs = 0
        self._keywords = 0

    @property
    def in_abstract(self) -> bool:
        return self.parts[-1].is_abstract

    @property
    def in_front_matter(self) -> bool:
        return (
            not self.has_headings or self.in_abstract or bool(ABSTRACT.fullmatch(bare_heading(self.parts[-1].heading)))
        )

    def add_paragraph(self, pieces: list[Piece], kind: Literal["prose", "label", "hidden"] = "prose") -> None:
        if any(piece.prints for piece in pieces):
            self._paragraphs += 1
            self.parts[-1].paragraphs.append(Paragraph(pieces, self._paragraphs, kind))

    def add_heading(self, pieces: list[Piece], level: int) -> None:
        heading = name_text(pieces)
        label = KEYWORD_LABEL.match(heading)
        if label and heading[label.end() :].lstrip()[:1] in ("", ":", "."):
            self.add_paragraph(pieces, "label")
        elif not self.in_abstract:
            self.parts.append(Part(heading, level))
            self.has_headings = True
        elif ABSTRACT.fullmatch(bare_heading(heading)):  # What came before it was a cover sheet.
            for paragraph in self.parts[-1].paragraphs:
                paragraph.kind = "hidden" if paragraph.kind == "prose" else paragraph.kind

    def begin_abstract(self) -> Part:
        """Gives the part that `end_abstract` is to go on with."""
        self.parts.append(Part(is_abstract=True))
        return self.parts[-2]

    def end_abstract(self, interrupted: Part) -> None:
        self.parts.append(Part(interrupted.heading, interrupted.level, interrupted.is_abstract, resumed=True))

    def add_title(self, pieces: list[Piece], rank: Rank = Rank.DECLARED) -> None:
        if ends := extent(pieces):
            self.titles.append((rank, Passage(name_text(pieces), ends.span)))

    def add_list(self, keywords: KeywordList, rank: Rank = Rank.DECLARED, number: int | None = None) -> None:
        self._keywords += len(keywords.keywords) or 1
        if self._keywords > MAX_KEYWORDS:
            raise LimitError(self.sources.root, MAX_KEYWORDS, "keywords a manuscript")
        self.lists.append(FoundList(keywords, rank, self._paragraphs if number is None else number))

    def add_bibliography(self, folder: Path, name: str) -> None:
        if name and name.isprintable():
            self.bibliographies[real(folder / name)] = None

    def add_citation(self, keys: Iterable[str], style: str | None) -> None:
        """`style` is None for a way of citing that can't follow any word, such as one that prints the authors."""
        self.cited_keys.update(keys)
        if style:
            self.citation_styles[style] += 1

    def add_comment(self, text: str, span: Span) -> None:
        if dismissal := read_dismissal(text, span):
            self.dismissals.append(dismissal)
