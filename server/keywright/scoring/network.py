"""A trained MLP, run with NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from keywright.backends.encoder import Vectors
from keywright.errors import KeywrightError

Features = dict[str, NDArray[Any]]
"""By name, a column or a block of columns, with a row for each phrase."""

LEAK = 0.01


def as_matrix(features: Features, names: Sequence[str]) -> Vectors:
    return np.column_stack([features[name] for name in names]).astype(np.float32)


def select(features: Features, rows: NDArray[Any]) -> Features:
    return {name: values[rows] for name, values in features.items()}


@dataclass(frozen=True)
class Network:
    """Linear layers with LeakyReLU between them. The first axis of each holds the members of an ensemble."""

    features: tuple[str, ...]
    scaling: Vectors
    """Four rows: the lowest and highest input of training, which a thesis may pass, and its mean and spread."""
    weights: tuple[Vectors, ...]
    biases: tuple[Vectors, ...]

    def __call__(self, features: Features) -> Vectors:
        """The logits, a row for each phrase."""
        if unknown := set(self.features) - set(features):
            raise KeywrightError(f"the keyword model needs features that this keywright lacks: {', '.join(unknown)}")
        inputs = as_matrix(features, self.features)
        if inputs.shape[1] != self.scaling.shape[1]:
            raise KeywrightError(
                f"the keyword model takes {self.scaling.shape[1]} inputs, but its features and encoder give "
                f"{inputs.shape[1]}: name the encoder that it was trained with, or train it again"
            )
        logits: Vectors = self.members(inputs).mean(axis=0)
        return logits

    def members(self, inputs: Vectors) -> Vectors:
        """The logits of each member."""
        values = scale(inputs, self.scaling)
        for layer, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            values = (np.maximum(values, LEAK * values) if layer else values) @ weight + bias
        return values

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "scaling": self.scaling,
            **{f"weight.{layer}": weight.astype(np.float16) for layer, weight in enumerate(self.weights)},
            **{f"bias.{layer}": bias for layer, bias in enumerate(self.biases)},
        }

    @classmethod
    def from_arrays(cls, features: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> Self:
        layers = range(sum(name.startswith("weight.") for name in arrays))
        return cls(
            tuple(features),
            arrays["scaling"],
            tuple(arrays[f"weight.{layer}"].astype(np.float32) for layer in layers),
            tuple(arrays[f"bias.{layer}"] for layer in layers),
        )


def scale(inputs: Vectors, scaling: Vectors) -> Vectors:
    lowest, highest, mean, spread = scaling
    scaled: Vectors = (np.clip(inputs, lowest, highest) - mean) / spread
    return scaled


def sigmoid(logits: Vectors) -> Vectors:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)


def softmax(logits: Vectors) -> Vectors:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Vectors = odds / odds.sum(axis=1, keepdims=True)
    return probabilities
