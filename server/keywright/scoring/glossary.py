"""How often the training papers used each phrase and word, and how often their authors chose it as a keyword."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from keywright.phrases.keys import Keys, locate

Floats = NDArray[np.float64]


class Counts(NamedTuple):
    seen: Floats
    chosen: Floats

    @property
    def rate(self) -> Floats:
        """The log odds of being chosen, drawn towards a low rate where there is little evidence."""
        return np.log((self.chosen + 0.1) / (self.seen - self.chosen + 2))


@dataclass(frozen=True)
class Tally:
    """Counts by sorted key. It keeps half of a key's bits, and no text."""

    keys: NDArray[np.uint32]
    counts: NDArray[np.uint32]
    """Two rows: seen and chosen."""
    papers: int

    @classmethod
    def of_paper(cls, keys: Keys, chosen: NDArray[np.bool_]) -> Self:
        return cls(_shorten(keys), np.array([np.ones_like(chosen), chosen], dtype=np.uint32), int(len(keys) > 0))

    @classmethod
    def sum(cls, tallies: Sequence[Self]) -> Self:
        keys, index = np.unique(np.concatenate([tally.keys for tally in tallies]), return_inverse=True)
        rows = np.concatenate([tally.counts for tally in tallies], axis=1)
        counts = np.array([np.bincount(index, row, len(keys)) for row in rows], dtype=np.uint32)
        return cls(keys, counts, sum(tally.papers for tally in tallies))

    def pruned(self, least_seen: int) -> Self:
        kept = (self.counts[0] >= least_seen) | (self.counts[1] > 0)
        return type(self)(self.keys[kept], self.counts[:, kept], self.papers)

    def __getitem__(self, keys: Keys) -> Counts:
        if not len(self.keys):
            return Counts(np.zeros(keys.shape), np.zeros(keys.shape))
        places, known = locate(self.keys, _shorten(keys))
        return Counts(*(np.where(known, counts[places], 0.0) for counts in self.counts))

    def commonness(self, counts: Counts) -> Floats:
        """The log of the share of papers."""
        return np.log((counts.seen + 1) / (self.papers + 1))


def _shorten(keys: Keys) -> NDArray[np.uint32]:
    return (keys ^ (keys >> np.uint64(32))).astype(np.uint32)


class Glossary(NamedTuple):
    head: Tally
    """Phrases of titles and abstracts."""
    body: Tally
    """Phrases of full texts."""
    listed: Tally
    """Keywords, whether or not the text mentions them."""
    word: Tally
    """Words; chosen as any part of a keyword."""
    opener: Tally
    """Words that begin a candidate; chosen where they begin a keyword."""
    closer: Tally
    before: Tally
    """Tokens that stand just before a candidate; chosen where it is a keyword."""
    after: Tally
    pattern: Tally

    @classmethod
    def sum(cls, glossaries: Iterable[Self]) -> Self:
        return cls(*map(Tally.sum, zip(*glossaries, strict=True)))

    def to_arrays(self) -> dict[str, NDArray[np.generic]]:
        arrays: dict[str, NDArray[np.generic]] = {}
        for name, tally in self._asdict().items():
            # The gaps between sorted keys are small numbers, which compress.
            arrays[f"{name}.gaps"] = np.diff(tally.keys, prepend=np.uint32(0))
            arrays[f"{name}.counts"] = np.ascontiguousarray(tally.counts)
            arrays[f"{name}.papers"] = np.array(tally.papers)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[np.uint32]]) -> Self:
        def tally(name: str) -> Tally:
            keys = np.cumsum(arrays[f"{name}.gaps"], dtype=np.uint32)
            return Tally(keys, arrays[f"{name}.counts"], int(arrays[f"{name}.papers"]))

        return cls(*map(tally, cls._fields))
