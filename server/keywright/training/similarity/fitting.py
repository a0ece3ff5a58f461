"""Fitting the Siamese network on a frozen encoder: MSE on graded pairs, and a ranking loss on citations."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse
import torch
from torch import Tensor

from keywright.backends.encoder import Vectors
from keywright.progress import Progress
from keywright.related.model import SHARES
from keywright.related.terms import Rarity, weigh
from keywright.related.text import Text
from keywright.training.similarity.data import Article, Citing, Pair
from keywright.training.similarity.network import Siamese, closeness

STEPS = 160
LEARNING_RATE = 1e-3
FAME_DISCOUNT = 0.4
"""A citation counts for less, by this power, the more often its paper is cited. The network would otherwise learn
which papers are famous, and show them to everyone."""

_SHARPNESS = 35.0
_GRADE_WEIGHT = 30.0
_PAIRS_PER_STEP = 512
_CITING_PER_STEP = 128
_RIVALS_PER_STEP = 3_000
_LARGEST_POOL = 20_000


@dataclass(frozen=True)
class Graded:
    one: Tensor
    other: Tensor
    wording: Tensor
    grades: Tensor


class Ranking:
    """Each citing paper should put what it cites above the other papers of its time."""

    def __init__(self, articles: Sequence[Article], vectors: Vectors, citations: Sequence[Citing], rarity: Rarity):
        pool = _pool(articles, citations)
        place = {articles[index].id: at for at, index in enumerate(pool)}
        links = {place[paper.id]: [place[each] for each in paper.cites if each in place] for paper in citations}
        fame = Counter(cited for cites in links.values() for cited in cites)
        self._citing = torch.tensor(list(links))
        self._vectors = torch.from_numpy(vectors[pool])
        self._years = torch.tensor([articles[index].year for index in pool])
        self._wording = _wording_matrix([articles[index].text for index in pool], list(links), rarity)
        self._targets = torch.zeros_like(self._wording)
        for row, cites in enumerate(links.values()):
            self._targets[row, cites] = torch.tensor([fame[cited] ** -FAME_DISCOUNT for cited in cites]).half()

    def loss(self, network: Siamese) -> Tensor:
        """A softmax over the whole pool, estimated from a sample of it."""
        rows = torch.randperm(len(self._citing))[:_CITING_PER_STEP]
        citing, cited = self._citing[rows], torch.from_numpy(self._targets[rows].numpy().any(axis=0))
        share = min(_RIVALS_PER_STEP / len(cited), 1)
        columns = (cited | (torch.rand(len(cited)) < share)).nonzero()[:, 0]
        meaning = network(self._vectors[citing]) @ network(self._vectors[columns]).T
        logits = _SHARPNESS * closeness(meaning, self._wording[rows][:, columns]) - math.log(share) * ~cited[columns]
        uncitable = (self._years[columns] > self._years[citing, None] + 1) | (columns == citing[:, None])
        targets = self._targets[rows][:, columns].float() * ~uncitable
        losses = -(logits.masked_fill(uncitable, -1e4).log_softmax(dim=1) * targets).sum(dim=1)
        mean: Tensor = (losses / targets.sum(dim=1).clamp(min=1).sqrt()).mean()
        return mean


def fit(network: Siamese, graded: Graded, ranking: Ranking | None, progress: Progress) -> None:
    branch = [parameter for parameter in network.parameters() if parameter is not network.curves]
    groups: list[dict[str, Any]] = [{"params": branch}, {"params": [network.curves], "lr": 0.05, "weight_decay": 0.0}]
    optimiser = torch.optim.AdamW(groups, LEARNING_RATE, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.1, STEPS)
    network.train()
    with progress.task("Training the Siamese network") as advance:
        for step in range(STEPS):
            rows = torch.randperm(len(graded.grades))[:_PAIRS_PER_STEP]
            error = network.squared_error(
                graded.one[rows], graded.other[rows], graded.wording[rows], graded.grades[rows]
            )
            loss = _GRADE_WEIGHT * error + (ranking.loss(network) if ranking else 0)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            advance(step + 1, STEPS)


def shared_wording(pairs: Sequence[Pair], rarity: Rarity) -> Tensor:
    shared = torch.zeros(len(pairs))
    for share, matrix in _term_matrices([text for pair in pairs for text in (pair.one, pair.other)], rarity):
        shared += share * torch.from_numpy((matrix[::2] * matrix[1::2]).sum(axis=1)).sqrt()
    return shared


def _term_matrices(texts: Sequence[Text], rarity: Rarity) -> Iterator[tuple[float, scipy.sparse.csr_array]]:
    """A row for each text, of its stems and then of its pairs, with their share in the similarity."""
    for share, bags in zip(SHARES[1:], weigh(texts, rarity), strict=True):
        terms, columns = np.unique(bags.terms, return_inverse=True)
        yield share, scipy.sparse.csr_array((bags.weights, (bags.text, columns)), (len(texts), len(terms)), np.float32)


def _pool(articles: Sequence[Article], citations: Sequence[Citing]) -> list[int]:
    """The papers in the citations, and others that most of the citing ones could have cited."""
    citing = {paper.id for paper in citations}
    linked = citing.union(*(paper.cites for paper in citations))
    last_year = np.quantile([article.year for article in articles if article.id in citing], 0.9)
    others = [at for at, article in enumerate(articles) if article.id not in linked and article.year <= last_year]
    pool = [at for at, article in enumerate(articles) if article.id in linked]
    return pool + others[:: len(others) // _LARGEST_POOL + 1]


def _wording_matrix(texts: Sequence[Text], rows: list[int], rarity: Rarity) -> Tensor:
    """`shared_wording` of some texts with all."""
    wording = torch.zeros(len(rows), len(texts), dtype=torch.float16)
    for share, matrix in _term_matrices(texts, rarity):
        wording += share * torch.from_numpy((matrix[rows] @ matrix.T).toarray()).sqrt()
    return wording
