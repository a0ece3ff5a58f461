"""Telling a reworded abstract from an honest neighbour.

Papers on a crowded topic resemble each other as much as a heavy rewording resembles its source. But they resemble
all their neighbours alike, whereas a source stands out from its rivals.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from keywright.library import Paper
from keywright.related.model import Scores
from keywright.related.search import LEAST_SOURCE_COSINE, RIVALS, Candidate, Depth, Search, most_resembling
from keywright.related.text import Text

FEWEST_WORDS = 25
"""A shorter abstract is a placeholder, or too plain to be anyone's."""

SUSPECTS = 8
_DEPTH = Depth(by_words=20, by_vector=40, unembedded=12)
_LARGE_LIBRARY = 20_000

# Beyond either of these, a text is a copy whatever its rivals are like.
_PLAIN_ALIGNMENT = 0.6
_PLAIN_SHARED_PAIRS = 0.4


@dataclass(frozen=True)
class Suspect:
    candidate: Candidate
    across: bool
    """Whether it is in the other language than the text."""
    signs: Scores
    """Its alignment and cosine, then the same two of its nearest rivals."""

    @property
    def plain_copy(self) -> bool:
        comparison = self.candidate.comparison
        plainly_aligned = comparison.alignment >= _PLAIN_ALIGNMENT
        return plainly_aligned or comparison.shared_pairs >= _PLAIN_SHARED_PAIRS or comparison.similarity == 1


def find_source(search: Search, text: Text, leave_out: Callable[[Paper], bool]) -> Candidate | None:
    """The paper whose abstract this text is a near-copy of."""
    weights = search.space.model.weights
    # Rivals are a yardstick only where a topic's papers are all there. Elsewhere any related paper would stand out.
    large = {library.name for library in search.libraries if library.manifest.papers >= _LARGE_LIBRARY}
    copies = []
    for suspect in suspects(search, text, leave_out):
        row, trusted = int(suspect.across), suspect.candidate.paper.library in large and not search.partial
        rivals = suspect.signs[2:] if trusted else np.maximum(suspect.signs[2:], weights.usual_rivals[row])
        if suspect.plain_copy or weights.copy_weights[row] @ [*suspect.signs[:2], *rivals, 1] > 0:
            copies.append(suspect.candidate)
    return max(copies, key=lambda candidate: candidate.comparison.similarity, default=None)


def suspects(search: Search, text: Text, leave_out: Callable[[Paper], bool]) -> list[Suspect]:
    if len(text.abstract.split()) < FEWEST_WORDS:
        return []
    nearest = most_resembling(search.candidates(text, _DEPTH, None, leave_out), SUSPECTS)
    if all(candidate.comparison.cosine < LEAST_SOURCE_COSINE for candidate in nearest):
        return []
    nearest = search.align(text, nearest)
    return [
        Suspect(candidate, text.russian != candidate.comparison.text.russian, _signs(nearest, place))
        for place, candidate in enumerate(nearest)
        if candidate.comparison.cosine >= LEAST_SOURCE_COSINE
    ]


def _signs(candidates: Sequence[Candidate], place: int) -> Scores:
    values = np.array([(candidate.comparison.alignment, candidate.comparison.cosine) for candidate in candidates])
    others = np.concatenate([np.delete(values, place, axis=0), np.zeros((RIVALS, 2))])
    return np.concatenate([values[place], np.sort(others, axis=0)[-RIVALS:].mean(axis=0)])
