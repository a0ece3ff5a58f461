"""How well a model's similarity agrees with graded pairs, beside the encoder's plain cosine."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.stats

from keywright.progress import Advance
from keywright.related.comparison import compare_pair
from keywright.related.space import Space
from keywright.training.similarity.data import Pair


@dataclass(frozen=True)
class Agreement:
    pearson: float
    spearman: float
    mean_error: float


@dataclass(frozen=True)
class Result:
    pairs: int
    model: Agreement
    cosine: Agreement


def evaluate(space: Space, pairs: Sequence[Pair], advance: Advance) -> Result:
    comparisons = []
    for pair in pairs:
        comparisons.append(compare_pair(space, pair.one, pair.other))
        advance(len(comparisons), len(pairs))
    grades = [pair.grade for pair in pairs]
    return Result(
        len(pairs),
        model=_agreement([comparison.similarity for comparison in comparisons], grades),
        cosine=_agreement([comparison.cosine for comparison in comparisons], grades),
    )


def _agreement(scores: Sequence[float], grades: Sequence[float]) -> Agreement:
    return Agreement(
        pearson=float(scipy.stats.pearsonr(scores, grades).statistic),
        spearman=float(scipy.stats.spearmanr(scores, grades).statistic),
        mean_error=float(np.abs(np.subtract(scores, grades)).mean()),
    )
