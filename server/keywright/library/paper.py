"""A paper in a library, and the BibTeX entry that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from keywright.language import detect_language, is_cyrillic


@dataclass(frozen=True)
class Entry:
    type: str
    key: str
    fields: Mapping[str, str] = field(hash=False)
    """As BibTeX sees them: names in lower case, values with their LaTeX but without delimiters or abbreviations."""


@dataclass(frozen=True)
class Paper:
    """All text is plain and on one line. It is a stranger's text: escape it wherever it is shown."""

    library: str
    id: str
    title: str
    authors: tuple[str, ...]
    year: int | None
    abstract: str | None
    url: str | None
    doi: str | None
    entry: Entry

    @property
    def key(self) -> str:
        return self.entry.key

    @property
    def text(self) -> str:
        return paper_text(self.title, self.abstract)

    @property
    def byline(self) -> str:
        """As in a citation: "Chen et al., 2021"."""
        surnames = [name.rpartition(" ")[2] for name in self.authors]
        names = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)
        return ", ".join(str(part) for part in (names, self.year) if part)


def paper_text(title: str | None, abstract: str | None) -> str:
    """What stands for a paper or a manuscript when it is compared with another."""
    return ". ".join(part for part in (title, abstract) if part)


def is_russian(text: str) -> bool:
    return is_cyrillic(text) and detect_language(text) == "ru"
