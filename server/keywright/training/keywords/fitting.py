"""Fitting an MLP in torch, and handing it over to NumPy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray

from keywright.backends.encoder import Vectors
from keywright.progress import Advance
from keywright.scoring.network import LEAK, Features, Network, as_matrix, scale
from keywright.training.keywords.cases import Case
from keywright.training.keywords.recipe import Fit

_WIDE_BLOCK = 100
_LEAST_STEPS = 300
_SCALING_ROWS = 100_000


class Batch(NamedTuple):
    """The rows that one paper gives."""

    case: Case
    features: Features
    labels: NDArray[Any]
    weights: float | NDArray[Any] = 1


@dataclass(frozen=True)
class Examples:
    features: tuple[str, ...]
    widths: tuple[int, ...]
    inputs: NDArray[np.float16]
    labels: NDArray[np.intp]
    weights: Vectors
    folds: NDArray[np.intp]
    corpora: NDArray[np.intp]

    @classmethod
    def gather(cls, batches: Iterable[Batch], features: Sequence[str]) -> Self:
        rows = []
        numbers: dict[str, int] = {}
        for batch in batches:
            case, each = batch.case, np.ones(len(batch.labels), dtype=np.intp)
            corpus = numbers.setdefault(case.paper.corpus, len(numbers))
            inputs = as_matrix(batch.features, features).astype(np.float16)
            weights = (each * case.weight * batch.weights).astype(np.float32)
            rows.append((inputs, each * batch.labels, weights, each * case.fold, each * corpus))
        widths = tuple(as_matrix(batch.features, [name]).shape[1] for name in features)
        return cls(tuple(features), widths, *map(np.concatenate, zip(*rows, strict=True)))


def fit(examples: Examples, plan: Fit, device: str, advance: Advance, classes: int = 1) -> Network:
    """With one class, the label is a yes or no. Member n never sees fold n if the plan holds folds out."""
    scaling = _scaling(examples, plan)
    members = []
    for member in range(plan.members):
        torch.manual_seed(member)
        rows = np.flatnonzero((examples.folds != member) | (not plan.hold_out))
        sizes = [examples.inputs.shape[1], *plan.hidden, classes]
        layers = torch.nn.ModuleList(torch.nn.Linear(*pair) for pair in pairwise(sizes)).to(device)
        for epoch, _ in enumerate(_epochs(layers, examples, rows, scaling, plan, np.random.default_rng(member)), 1):
            advance(member * plan.epochs + epoch, plan.members * plan.epochs)
        members.append([parameter.detach().cpu().numpy() for parameter in layers.parameters()])
    parameters = [np.stack(same) for same in zip(*members, strict=True)]
    weights = tuple(weight.transpose(0, 2, 1).astype(np.float16).astype(np.float32) for weight in parameters[::2])
    return Network(examples.features, scaling, weights, tuple(bias[:, None] for bias in parameters[1::2]))


def _scaling(examples: Examples, plan: Fit) -> Vectors:
    sample = examples.inputs[:: len(examples.inputs) // _SCALING_ROWS + 1].astype(np.float32)
    # Hundreds of embedding columns at full strength would drown the few dozen others, and be memorised.
    damping = np.repeat([plan.damping if width > _WIDE_BLOCK else 1 for width in examples.widths], examples.widths)
    spread = np.maximum(sample.std(axis=0), 1e-4) * damping
    return np.array([sample.min(axis=0), sample.max(axis=0), sample.mean(axis=0), spread], dtype=np.float32)


def _epochs(
    layers: torch.nn.ModuleList,
    examples: Examples,
    rows: NDArray[np.intp],
    scaling: Vectors,
    plan: Fit,
    random: np.random.Generator,
) -> Iterable[None]:
    if plan.oversample:
        positives, negatives = rows[examples.labels[rows] == 1], rows[examples.labels[rows] == 0]
        rows = np.append(negatives, random.choice(positives, len(negatives)))
    # A small corpus gets smaller batches, or its network would take too few steps to learn anything.
    batches = min(max(-(-len(rows) // plan.batch), _LEAST_STEPS // plan.epochs), len(rows))
    optimiser = torch.optim.AdamW(layers.parameters(), plan.rate, weight_decay=plan.weight_decay, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, batches * plan.epochs)
    device = next(layers.parameters()).device
    for _ in range(plan.epochs):
        for batch in np.array_split(random.permutation(rows), batches):
            inputs = scale(torch.from_numpy(examples.inputs[batch]).float().numpy(), scaling)
            values, labels, weights = (
                torch.from_numpy(array).to(device)
                for array in (inputs, examples.labels[batch], examples.weights[batch])
            )
            for depth, layer in enumerate(layers):
                if depth:
                    values = torch.dropout(torch.nn.functional.leaky_relu(values, LEAK), plan.dropout, train=True)
                values = layer(values)
            optimiser.zero_grad()
            torch.autograd.backward(_losses(values, labels) @ weights / weights.sum())
            optimiser.step()
            schedule.step()
        yield


def _losses(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    if logits.shape[1] == 1:
        return torch.nn.functional.binary_cross_entropy_with_logits(logits[:, 0], labels.float(), reduction="none")
    return torch.nn.functional.cross_entropy(logits, labels, reduction="none")
