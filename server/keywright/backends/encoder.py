"""The encoder interface: texts in, unit vectors out."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Encoder(Protocol):
    @property
    def identity(self) -> str:
        """Differs between any two encoders whose vectors differ, back ends of one model included."""

    def encode(self, texts: Sequence[str], max_tokens: int) -> Vectors:
        """One unit row for each text, whatever the other texts are. Safe to call from several threads."""


def normalise(vectors: NDArray[np.floating]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    unit: Vectors = (vectors / np.maximum(lengths, 1e-9)).astype(np.float32)
    return unit
