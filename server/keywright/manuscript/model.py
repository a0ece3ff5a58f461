"""A manuscript as its reader sees it, with the place in the sources that each part came from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from keywright.manuscript.reading.pieces import Piece

Markup = Literal["latex", "markdown"]
Container = Literal["file", "option", "plain", "single", "double", "block", "literal", "sequence", "flow", "array"]
"""What holds a stretch of markup, and so limits what may be typed there.

The file itself; an unbraced LaTeX option; a YAML scalar of one of four styles ("double" is TOML's basic string too);
a TOML literal string; or the items of a YAML block sequence, a YAML flow sequence or a TOML array.
"""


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
    intact: bool = True
    """False if the file has bytes that aren't in its encoding. There is no telling how an editor reads or saves it."""

    def can_hold(self, text: str) -> bool:
        try:
            text.encode(self.encoding if self.intact else "ascii")
        except UnicodeEncodeError:
            return False
        return True


@dataclass(frozen=True)
class Passage:
    """Plain text, without markup, and the stretch of source that printed it."""

    text: str
    span: Span
    pieces: "Sequence[Piece]" = field(default=(), compare=False, repr=False)
    """Where each part of a paragraph is written."""


@dataclass(frozen=True)
class Keyword:
    text: str
    span: Span
    item: Span | None = None
    """The span with the quotes or markup that belong to this keyword alone; None where a macro builds it."""
    separator: Span | None = None
    """The separator that goes when this keyword does; None where there is none that could."""

    @property
    def editable(self) -> bool:
        return self.item is not None


@dataclass(frozen=True)
class ListStyle:
    """How one more keyword is written: `separator`, `opening`, the phrase, `closing`.

    A list with a fixed number of places has no separator.
    """

    markup: Markup
    container: Container = "file"
    separator: str = ", "
    opening: str = ""
    closing: str = ""
    stop: Span | None = None
    """The full stop that ends the list."""
    in_capitals: bool = False
    """Whether the list is known only by its capitals."""


@dataclass(frozen=True)
class KeywordList:
    keywords: tuple[Keyword, ...]
    span: Span
    language: str | None = None
    """The ISO 639-1 code that the markup or the label gives, if any."""
    printed: bool = True
    """False for a list that goes only into the PDF's metadata."""
    style: ListStyle | None = None


@dataclass(frozen=True)
class Dismissal:
    """A comment that silences findings."""

    rule: str | None
    """None keeps a keyword, whatever the rule."""
    subject: str
    """Empty for all findings of the rule."""
    span: Span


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
    format: Markup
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
    wanted: frozenset[Path] = frozenset()
    """Files that were looked for in vain: the reading changes if one appears."""
    citation_style: str = ""
    r"""The usual way to cite here: a command such as "\citep", Pandoc's "[@]", or a MyST role such as "{cite:p}"."""
    dismissals: tuple[Dismissal, ...] = ()
    declarations: frozenset[str] = frozenset()
    """The packages loaded and the commands defined (with their backslash), or the keys of the front matter."""
    landmarks: Mapping[str, Span] = field(default_factory=dict)
    r"""In reading order, the places that a new list may go beside: "\maketitle", "abstract", "front matter"…"""

    @property
    def keywords(self) -> tuple[Keyword, ...]:
        return tuple(keyword for declared in self.keyword_lists for keyword in declared.keywords)

    def paragraphs(self) -> Iterator[Passage]:
        for section in self.sections:
            yield from section.paragraphs

    def is_dismissed(self, rule: str, subject: str = "") -> bool:
        """Whether a comment silences this rule's finding on this subject, such as a keyword."""
        wanted = subject.casefold().split()
        return any(
            dismissal.rule in (None, rule) and dismissal.subject.casefold().split() in ([], wanted)
            for dismissal in self.dismissals
        )
