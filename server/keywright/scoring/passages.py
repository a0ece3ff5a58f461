"""The embeddings that stand for a text: its title, its abstract and a bounded number of passages."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from keywright.backends.encoder import Encoder, Vectors, normalise
from keywright.phrases.prose import Prose, Zone

CURVE_POINTS = 25
_PASSAGE = 1000
_SHORT_DRAFT = 6000
_HEAD_TOKENS = 192


class Sampling(NamedTuple):
    passages: int
    tokens: int


@dataclass(frozen=True)
class Passages:
    title: Vectors
    abstract: Vectors
    course: Vectors
    """The text from its start to its end, a row for each passage."""
    sections: tuple[str, ...]
    """The section of each row."""

    @classmethod
    def of(cls, prose: Prose, encoder: Encoder, sampling: Sampling) -> Self:
        head = [block for block in prose.blocks if block.zone <= Zone.ABSTRACT]
        body = _sample(prose, sampling.passages)
        rows = list(encoder.encode([block.text for block in head], _HEAD_TOKENS))
        by_zone = {block.zone: row for block, row in zip(head, rows, strict=True)}
        rows += list(encoder.encode([text for text, _ in body], sampling.tokens))
        abstract = by_zone.get(Zone.ABSTRACT, normalise(np.mean(rows, axis=0)))
        sections = (*(block.section for block in head), *(section for _, section in body))
        return cls(by_zone.get(Zone.TITLE, abstract), abstract, np.array(rows), sections)

    @property
    def gist(self) -> Vectors:
        return normalise(self.title + self.abstract + 2 * self.course.mean(axis=0))

    @property
    def curve_sections(self) -> tuple[str, ...]:
        return tuple(self.sections[round(point)] for point in self._points())

    def curves(self, phrases: Vectors) -> Vectors:
        """Each phrase's cosine with the passages, interpolated to a fixed number of points."""
        weights = np.maximum(1 - np.abs(np.arange(len(self.course))[:, None] - self._points()), 0)
        curves: Vectors = phrases @ self.course.T @ weights.astype(np.float32)
        return curves

    def closeness(self, phrases: Vectors) -> Vectors:
        cosines = phrases @ self.course.T
        to_parts = phrases @ np.array([self.title, self.abstract, self.gist]).T
        return np.column_stack([to_parts, cosines.max(axis=1), cosines.mean(axis=1), cosines.std(axis=1)])

    def _points(self) -> Vectors:
        return np.linspace(0, len(self.course) - 1, CURVE_POINTS, dtype=np.float32)


def _sample(prose: Prose, most: int) -> list[tuple[str, str]]:
    """Evenly spaced passages with their sections. Each starts with a sentence, so that most edits move none."""
    blocks = [block for block in prose.blocks if block.zone in (Zone.HEADING, Zone.BODY)]
    text = " ".join(block.text for block in blocks)
    offsets = [0, *accumulate(len(block.text) + 1 for block in blocks)]
    count = min(most, -(-len(text) // _PASSAGE))
    # The encoder reads only the start of a passage, and would miss most sections of a short draft.
    paragraphs = [(block.text, block.section) for block in blocks if block.zone == Zone.BODY]
    if len(text) < _SHORT_DRAFT and count < len(paragraphs) <= most:
        return paragraphs
    passages = []
    for number in range(count):
        target = len(text) * number // count
        block = bisect_right(offsets, target) - 1
        start = offsets[block]
        if target - start > _PASSAGE:
            stop = text.rfind(". ", target - _PASSAGE, target)
            start = target if stop < 0 else stop + 2
        passages.append((text[start : start + _PASSAGE], blocks[block].section))
    return passages
