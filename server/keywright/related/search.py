"""Finding the papers nearest to a text: candidates by word and by vector, ranked by the similarity model."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace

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

LEAST_SOURCE_COSINE = 0.5
"""A text that is farther from a paper than this is no rewording of it."""
RIVALS = 3
"""How many runners-up a possible source is measured against."""

_STANDING_OUT = 0.03
_NEAREST_ALIGNED = 8
_RESEMBLING_ALIGNED = 20


@dataclass(frozen=True)
class Depth:
    """How many candidates each stage gives."""

    by_words: int
    by_vector: int
    unembedded: int
    """Of those found by words, how many may be embedded while the user waits."""


_THOROUGH = Depth(by_words=150, by_vector=450, unembedded=50)
_QUICK = Depth(by_words=20, by_vector=40, unembedded=15)
"""For a paragraph, while a menu waits. On validation papers, going deeper put no more citations in the top five."""


@dataclass(frozen=True, eq=False)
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
        self, text: Text, top: int, until: int | None, leave_out: Callable[[Paper], bool], *, thorough: bool = True
    ) -> list[Candidate]:
        """Best first. A longer list, up to 40, starts with the same papers. Only a thorough search aligns sentences."""
        depth = _THOROUGH if thorough else _QUICK
        found = self.candidates(text, Depth(*(max(count, top + 10) for count in astuple(depth))), until, leave_out)
        if thorough:
            chosen = dict.fromkeys([*found[:_NEAREST_ALIGNED], *most_resembling(found, _RESEMBLING_ALIGNED)])
            completed = self.align(text, list(chosen))
            found = _source_first(_ranked([*completed, *(each for each in found if each not in chosen)]), completed)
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


def _source_first(ranked: list[Candidate], aligned: Sequence[Candidate]) -> list[Candidate]:
    """A heavy rewording is no more similar to its source than to other papers, but it follows only that one.

    So a paper that stands out in that way comes first, with the similarity of the paper whose place it takes.
    """
    retold = sorted(aligned, key=lambda candidate: -candidate.comparison.retelling)
    scores = [candidate.comparison.retelling for candidate in retold[: 1 + RIVALS]]
    if len(scores) <= RIVALS or scores[0] - np.mean(scores[1:]) < _STANDING_OUT:
        return ranked
    if retold[0].comparison.cosine < LEAST_SOURCE_COSINE:
        return ranked
    source = retold[0]
    raised = replace(source, comparison=replace(source.comparison, similarity=ranked[0].comparison.similarity))
    return [raised, *(candidate for candidate in ranked if candidate is not source)]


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
