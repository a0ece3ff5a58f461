"""What a search gives."""

from dataclasses import dataclass

from keywright.library import Paper
from keywright.manuscript import Passage

NEAR = 0.45
"""The least similarity at which a paper is worth a reader's time."""


@dataclass(frozen=True)
class Match:
    paper: Paper
    similarity: float
    cited: bool


@dataclass(frozen=True)
class Related:
    matches: tuple[Match, ...]
    """Best first, however far away they are."""
    partial: bool
    """Whether some papers could be found only by their words, since they aren't embedded yet."""

    @property
    def near(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches if match.similarity >= NEAR)

    @property
    def nothing_near(self) -> bool:
        return not self.near


@dataclass(frozen=True)
class SentencePair:
    ours: str
    theirs: str
    similarity: float


@dataclass(frozen=True)
class NearCopy:
    abstract: Passage
    paper: Paper
    similarity: float
    sentences: tuple[SentencePair, ...]
    """Closest first."""
    by_own_author: bool
