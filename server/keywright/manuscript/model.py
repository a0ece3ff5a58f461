"""A manuscript as its reader sees it, with the place in the sources that each part came from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Span:
    """Code point offsets into a source's text; the end is exclusive."""

    file: Path
    start: int
    end: int


@dataclass(frozen=True)
class Edit:
    span: Span
    text: str


@dataclass(frozen=True)
class Source:
    """A file's text, without a byte order mark and with its line ends as they are."""

    path: Path
    text: str
    encoding: str = "utf-8"


@dataclass(frozen=True)
class Passage:
    """Plain text, without markup, and the stretch of source that printed it."""

    text: str
    span: Span


@dataclass(frozen=True)
class Keyword:
    text: str
    span: Span


@dataclass(frozen=True)
class KeywordList:
    keywords: tuple[Keyword, ...]
    span: Span
    language: str | None = None
    """The ISO 639-1 code that the markup or the label gives, if any."""


@dataclass(frozen=True)
class Section:
    heading: str
    """Empty for the text before the first heading."""
    paragraphs: tuple[Passage, ...]
    level: int = 1
    """Smaller is higher: a chapter is above its sections."""


@dataclass(frozen=True)
class Manuscript:
    root: Path
    format: Literal["latex", "markdown"]
    sources: Mapping[Path, Source] = field(default_factory=dict)
    """Every file that was read, the root first."""
    title: Passage | None = None
    abstracts: tuple[Passage, ...] = ()
    """In source order; a bilingual manuscript has two."""
    authors: tuple[str, ...] = ()
    keyword_lists: tuple[KeywordList, ...] = ()
    sections: tuple[Section, ...] = ()
    """The prose in reading order, without the title and the abstracts."""
    document_class: str | None = None
    bibliographies: tuple[Path, ...] = ()
    """The files that the manuscript names, present or not."""
    cited_keys: frozenset[str] = frozenset()
    missing_chapters: tuple[Passage, ...] = ()
    """The name of each, and the command that asked for it."""

    @property
    def keywords(self) -> tuple[Keyword, ...]:
        return tuple(keyword for declared in self.keyword_lists for keyword in declared.keywords)

    def paragraphs(self) -> Iterator[Passage]:
        for section in self.sections:
            yield from section.paragraphs
