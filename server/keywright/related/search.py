"""Finding the papers nearest to a text: candidates by word and by vector, ranked by the similarity model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from keywright.library import Paper
from keywright.library.generation import Library
from keywright.library.vector_file import Codes, restore
from keywright.related.comparison import Comparison, align, compare
from keywright.related.identity import is_same_paper, title_key
from keywright.related.space import Space, stored_vectors
from keywright.related.text import Text

SMALL_LIBRARY = 100
"""So few papers without a vector are embedded on the spot."""

_NEAREST_ALIGNED = 8
_RESEMBLING_ALIGNED = 20


@dataclass(frozen=True)
class Depth:
    """How many candidates each stage gives."""

    by_words: int
    by_vector: int
    unembedded: int
    """Of those found by words, how many may be embedded while the user waits."""


@dataclass(frozen=True)
class Candidate:
    paper: Paper
    comparison: Comparison


@dataclass(frozen=True)
class Search:
    space: Space
    libraries: Sequence[Library]

    @property
    def partial(self) -> bool:
        return any(missing > SMALL_LIBRARY for missing in self.unembedded())

    def unembedded(self) -> tuple[int, ...]:
        return tuple(int((~stored_vectors(library, self.space.model).filled()).sum()) for library in self.libraries)

    def nearest(
        self, text: Text, top: int, until: int | None, leave_out: Callable[[Paper], bool], *, aligned: bool = True
    ) -> list[Candidate]:
        """Best first. A longer list, up to 100, starts with the same papers."""
        found = self.candidates(text, Depth(max(100, top), max(200, 2 * top), max(50, top)), until, leave_out)
        if aligned:
            chosen = [*found[:_NEAREST_ALIGNED], *most_resembling(found, _RESEMBLING_ALIGNED)]
            completed = {id(old): new for old, new in zip(chosen, self.align(text, chosen), strict=True)}
            found = _ranked([completed.get(id(candidate), candidate) for candidate in found])
        return found[:top]

    def candidates(
        self, text: Text, depth: Depth, until: int | None, leave_out: Callable[[Paper], bool]
    ) -> list[Candidate]:
        """Best first, each paper once."""
        code = self.space.embed([text])[0]
        found = [each for library in self.libraries for each in self._in_library(library, text, code, depth, until)]
        return _distinct(_ranked([candidate for candidate in found if not leave_out(candidate.paper)]))

    def align(self, text: Text, candidates: Sequence[Candidate]) -> list[Candidate]:
        comparisons = align(self.space, text, [candidate.comparison for candidate in candidates])
        return [replace(old, comparison=new) for old, new in zip(candidates, comparisons, strict=True)]

    def _in_library(
        self, library: Library, text: Text, code: Codes, depth: Depth, until: int | None
    ) -> list[Candidate]:
        stored = stored_vectors(library, self.space.model)
        filled, allowed = stored.filled(), library.published_by(until)
        by_words = np.array(library.by_words(text.whole, depth.by_words, until), np.intp)
        known = np.union1d(by_words[filled[by_words]], stored.nearest(restore(code), depth.by_vector, allowed & filled))
        few_left = (~filled).sum() <= SMALL_LIBRARY
        fresh = np.flatnonzero(allowed & ~filled) if few_left else by_words[~filled[by_words]][: depth.unembedded]
        papers = library.papers([*known, *fresh])
        texts = [Text.of_paper(paper, library.manifest) for paper in papers]
        codes = self.space.embed(texts[len(known) :])
        if len(known):
            codes = np.concatenate([stored.read(known), codes])
        return list(map(Candidate, papers, compare(self.space.model, text, code, texts, codes)))


def most_resembling(candidates: Sequence[Candidate], count: int) -> list[Candidate]:
    """Those whose abstract the text may be a rewording of."""
    with_abstract = [candidate for candidate in candidates if candidate.paper.abstract]
    return sorted(with_abstract, key=lambda candidate: -candidate.comparison.resemblance)[:count]


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(
        candidates, key=lambda each: (-round(each.comparison.similarity, 5), each.paper.library, each.paper.id)
    )


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    by_title: dict[str, list[Paper]] = {}
    kept = []
    for candidate in candidates:
        namesakes = by_title.setdefault(title_key(candidate.paper.title), [])
        if not any(is_same_paper(candidate.paper, other) for other in namesakes):
            namesakes.append(candidate.paper)
            kept.append(candidate)
    return kept
