"""Whether two titles, two names or two records mean the same."""

import re
from dataclasses import dataclass

from anyascii import anyascii

from keywright.language import is_cyrillic, words
from keywright.library import Paper
from keywright.manuscript import Manuscript

# The spellings that systems of transliteration disagree on, each reduced to one.
_TRANSLITERATIONS = (("kh", "h"), ("x", "ks"), ("w", "v"), ("[jy]", "i"), ("i[eo]", "e"), (r"(.)\1", r"\1"))


def title_key(title: str) -> str:
    """Without case, spacing, punctuation and accents."""
    return "".join(words(anyascii(title)))


@dataclass(frozen=True)
class Draft:
    """What tells a manuscript from the papers around it."""

    url: str = ""
    title_key: str = ""
    authors: tuple[str, ...] = ()

    @classmethod
    def of(cls, manuscript: Manuscript | None) -> "Draft":
        if manuscript is None:
            return cls()
        title = manuscript.title.text if manuscript.title else ""
        return cls(manuscript.root.absolute().as_uri(), title_key(title), manuscript.authors)

    def is_itself(self, paper: Paper) -> bool:
        """An entry with its title is, unless both name authors and share none."""
        same_title = bool(self.title_key) and self.title_key == title_key(paper.title)
        return paper.url == self.url or (same_title and may_share_an_author(paper.authors, self.authors))


def is_same_paper(one: Paper, other: Paper) -> bool:
    """As when it appeared at two venues, or is in two libraries."""
    return title_key(one.title) == title_key(other.title) and may_share_an_author(one.authors, other.authors)


def share_an_author(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    return any(_same_person(one, other) for one in ours for other in theirs)


def may_share_an_author(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    return not ours or not theirs or share_an_author(ours, theirs)


def _same_person(one: str, other: str) -> bool:
    """In any order, with initials, and with middle names left out: "J. R. Smith" may be "Smith, John"."""
    transliterated = is_cyrillic(one) != is_cyrillic(other)
    short, long = sorted((_name_parts(name, transliterated) for name in (one, other)), key=len)
    if not any(len(part) > 1 and part in long for part in short):
        return False
    unmatched = [part for part in long if part not in short]
    return all(
        part in long or any(min(part, rest, key=len) == part[0] == rest[0] for rest in unmatched) for part in short
    )


def _name_parts(name: str, transliterated: bool) -> list[str]:
    spelling = anyascii(name).lower().replace("'", "")
    for variants, reduced in _TRANSLITERATIONS if transliterated else ():
        spelling = re.sub(variants, reduced, spelling)
    return words(spelling)
