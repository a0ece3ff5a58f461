"""The text that stands for a paper or a draft in a comparison."""

from dataclasses import dataclass

from keywright.library import Manifest, Paper
from keywright.library.entries import LONGEST_ABSTRACT, LONGEST_TITLE
from keywright.library.markup import one_line
from keywright.library.paper import is_russian, paper_text
from keywright.manuscript import Manuscript, Passage

_OPENING = 1_200
"""Characters of prose that stand in for a missing abstract."""


@dataclass(frozen=True)
class Text:
    title: str
    abstract: str
    russian: bool = False
    """Whether it takes the multilingual encoder."""

    @property
    def whole(self) -> str:
        return paper_text(self.title, self.abstract)

    @classmethod
    def of_paper(cls, paper: Paper, library: Manifest) -> "Text":
        return cls(paper.title, paper.abstract or "", library.bilingual and is_russian(paper.text))

    @classmethod
    def of_draft(cls, title: str, abstract: str) -> "Text":
        """A title in another language than the abstract is left out."""
        title, abstract = one_line(title[:LONGEST_TITLE]), one_line(abstract[:LONGEST_ABSTRACT])
        russian = is_russian(abstract or title)
        return cls(title if is_russian(title) == russian else "", abstract, russian)

    @classmethod
    def of_abstract(cls, manuscript: Manuscript, abstract: Passage) -> "Text":
        return cls.of_draft(_title(manuscript), abstract.text)

    @classmethod
    def of_manuscript(cls, manuscript: Manuscript) -> "Text":
        """By its English abstract if it has one, else by any, else by the start of its prose."""
        abstracts = [abstract.text for abstract in manuscript.abstracts if abstract.text.strip()]
        return cls.of_draft(_title(manuscript), min(abstracts, key=is_russian, default="") or _opening(manuscript))


def _title(manuscript: Manuscript) -> str:
    return manuscript.title.text if manuscript.title else ""


def _opening(manuscript: Manuscript) -> str:
    opening = ""
    for paragraph in manuscript.paragraphs():
        if len(opening) >= _OPENING:
            break
        opening += f"{paragraph.text} "
    return opening
