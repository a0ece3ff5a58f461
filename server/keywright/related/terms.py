"""How much wording two texts share: cosines of their stems and of their pairs of stems, weighted by rarity."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from keywright.language import stem_words, words

BUCKETS = 2**20
"""Rarity is kept by a term's hash, so that the model holds no vocabulary."""

Hashes = NDArray[np.uint64]
Rarity = NDArray[np.uint8]

_STEPS = 4
"""Steps of stored rarity in one unit of inverse document frequency."""
_MIXER = np.uint64(0x9E3779B1)


@dataclass(frozen=True)
class Bag:
    """A sparse unit vector."""

    terms: Hashes
    """In order."""
    weights: NDArray[np.float32]


def hash_terms(title: str, abstract: str) -> tuple[Hashes, Hashes]:
    """The stems, and the pairs of adjacent stems. Those of the title count twice."""
    heading, body = (np.array([_hash(word) for word in words(text)], np.uint64) for text in (title, abstract))
    parts = (heading, heading, body)
    return np.concatenate(parts), np.concatenate([part[:-1] * _MIXER + part[1:] for part in parts])


def weigh(hashes: Hashes, rarity: Rarity) -> Bag:
    terms, counts = np.unique(hashes, return_counts=True)
    weights = np.sqrt(counts) * rarity[terms % BUCKETS]
    return Bag(terms, (weights / (np.linalg.norm(weights) + 1e-9)).astype(np.float32))


def overlaps(ours: Bag, theirs: Sequence[Bag]) -> NDArray[np.float64]:
    """The cosine with each."""
    if not len(ours.terms) or not theirs:
        return np.zeros(len(theirs))
    terms, weights = np.concatenate([bag.terms for bag in theirs]), np.concatenate([bag.weights for bag in theirs])
    places = np.searchsorted(ours.terms, terms) % len(ours.terms)
    products = (ours.terms[places] == terms) * ours.weights[places] * weights
    owners = np.repeat(np.arange(len(theirs)), [len(bag.terms) for bag in theirs])
    return np.bincount(owners, products, len(theirs)).astype(np.float64)


def measure_rarity(texts: Iterable[tuple[str, str]]) -> NDArray[np.float64]:
    """Inverse document frequencies, from titles and abstracts."""
    counts, total = np.ones(BUCKETS), 1
    for title, abstract in texts:
        counts[np.concatenate(hash_terms(title, abstract)) % BUCKETS] += 1
        total += 1
    return np.log(total / counts)


def pack_rarity(frequencies: NDArray[np.float64]) -> Rarity:
    """No term weighs nothing, so that any text matches itself."""
    return np.clip(np.rint(frequencies * _STEPS), 1, 255).astype(np.uint8)


@lru_cache(maxsize=30_000)
def _hash(word: str) -> int:
    return zlib.crc32(stem_words([word])[0].encode())
