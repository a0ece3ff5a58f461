"""How much wording texts share: cosines of their stems and of their pairs of stems, weighted by rarity."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from keywright.language import stem_words, words
from keywright.related.text import Text

BUCKETS = 2**20
"""Rarity is kept by a term's hash, so that the model holds no vocabulary."""

Hashes = NDArray[np.uint64]
Rarity = NDArray[np.uint8]

_STEPS = 4
"""Steps of stored rarity in one unit of inverse document frequency."""
_MIXER = np.uint64(0x9E3779B1)
_TERMS = 2**40
"""A term's hash is cut to this, which leaves room in one integer for the number of its text."""
_TEXTS_AT_ONCE = 2_000


@dataclass(frozen=True)
class Bags:
    """A sparse unit vector for each of some texts, end to end, each in the order of its terms."""

    count: int
    text: NDArray[np.intp]
    terms: Hashes
    weights: NDArray[np.float64]

    def cosines_with_first(self) -> NDArray[np.float64]:
        """Of each of the others."""
        ours = self.terms[self.text == 0]
        if not len(ours):
            return np.zeros(self.count - 1)
        places = np.searchsorted(ours, self.terms) % len(ours)
        products = (ours[places] == self.terms) * self.weights[places] * self.weights
        return np.bincount(self.text, products, self.count)[1:].astype(np.float64)


def weigh(texts: Sequence[Text], rarity: Rarity) -> Iterator[Bags]:
    """The stems, then the pairs."""
    for text, terms, counts in _count_terms(texts):
        weights = np.sqrt(counts) * rarity[terms % BUCKETS]
        yield Bags(len(texts), text, terms, weights / (np.sqrt(np.bincount(text, weights**2))[text] + 1e-9))


def measure_rarity(texts: Sequence[Text]) -> NDArray[np.float64]:
    """Inverse document frequencies."""
    counts = np.ones(BUCKETS)
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        for _, terms, _ in _count_terms(texts[start : start + _TEXTS_AT_ONCE]):
            np.add.at(counts, terms % BUCKETS, 1)
    return np.log((len(texts) + 1) / counts)


def pack_rarity(frequencies: NDArray[np.float64]) -> Rarity:
    """No term weighs nothing, so that any text matches itself."""
    return np.clip(np.rint(frequencies * _STEPS), 1, 255).astype(np.uint8)


def _count_terms(texts: Sequence[Text]) -> Iterator[tuple[NDArray[np.intp], Hashes, NDArray[np.intp]]]:
    """Which text has which term how often: the stems, then the pairs of adjacent stems. A title counts twice."""
    parts = [words(part) for text in texts for part in (text.title, text.title, text.abstract)]
    part = np.repeat(np.arange(len(parts), dtype=np.uint64), list(map(len, parts)))
    stems = _hash_stems(list(chain.from_iterable(parts)))
    adjacent = part[:-1] == part[1:]
    for places, terms in ((part, stems), (part[1:][adjacent], (stems[:-1] * _MIXER + stems[1:])[adjacent])):
        found, counts = np.unique(places // 3 * _TERMS + terms % _TERMS, return_counts=True)
        yield (found // _TERMS).astype(np.intp), found % _TERMS, counts


def _hash_stems(plain_words: list[str]) -> Hashes:
    distinct = set(plain_words)
    hashes = dict(zip(distinct, map(zlib.crc32, map(str.encode, stem_words(distinct))), strict=True))
    return np.fromiter(map(hashes.__getitem__, plain_words), np.uint64, len(plain_words))
