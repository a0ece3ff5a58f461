"""How far one abstract retells another, sentence by sentence."""

from dataclasses import dataclass

import numpy as np

from keywright.backends.encoder import Vectors, normalise
from keywright.related.results import SentencePair

_FEWEST_SENTENCES = 3
_USUAL_SENTENCES = 6
_DISORDER_COST = 0.12
_TOPIC_SHARE = 0.7
"""How much of a text's mean is taken from each of its sentences."""


@dataclass(frozen=True)
class Sentences:
    texts: list[str]
    vectors: Vectors


def alignment(ours: Sentences, theirs: Sentences) -> float:
    """Symmetric: about 0.2 for two papers on one topic, and about 1 for a text and itself.

    Any two sentences on one topic are alike, so the topic is taken out. What is left is what each sentence adds, and
    in a rewording those additions match, mostly in order.
    """
    counts = len(ours.texts), len(theirs.texts)
    if min(counts) < _FEWEST_SENTENCES:
        return 0.0
    cosines = _without_topic(ours.vectors) @ _without_topic(theirs.vectors).T
    length = sum(counts) / 2
    in_any_order = (cosines.max(axis=0).mean() + cosines.max(axis=1).mean()) / 2
    # A few sentences match by chance more easily than many, and in any order more easily than in one.
    matched = max(_best_in_order(cosines) / length, in_any_order - _DISORDER_COST)
    return float(matched * (length / _USUAL_SENTENCES) ** 0.25)


def matching_sentences(ours: Sentences, theirs: Sentences) -> tuple[SentencePair, ...]:
    """The sentences that are each other's nearest, closest first."""
    cosines = ours.vectors @ theirs.vectors.T
    pairs = [
        SentencePair(ours.texts[row], theirs.texts[column], round(float(np.clip(cosines[row, column], 0, 1)), 4))
        for row, column in enumerate(cosines.argmax(axis=1))
        if cosines[:, column].argmax() == row
    ]
    return tuple(sorted(pairs, key=lambda pair: -pair.similarity))


def _best_in_order(cosines: Vectors) -> float:
    """The greatest sum over pairs of a row and a column that cross no other pair."""
    best = np.zeros(cosines.shape[1] + 1)
    for row in cosines:
        best[1:] = np.maximum.accumulate(np.maximum(best[1:], best[:-1] + row))
    return float(best[-1])


def _without_topic(vectors: Vectors) -> Vectors:
    return normalise(vectors - _TOPIC_SHARE * vectors.mean(axis=0))
