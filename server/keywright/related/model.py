"""The trained similarity model, run with NumPy: its weights, their file, and the score."""

import hashlib
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from keywright.backends.encoder import ENGLISH, Vectors, normalise
from keywright.errors import KeywrightError
from keywright.folders import shipped_models
from keywright.related.terms import BUCKETS, Rarity

FORMAT = "keywright similarity 1"
WEIGHTS_FILE = "model.safetensors"
ENCODER_FOLDER = "encoder"
"""Beside the weights, where the encoder was fine-tuned."""

TEXT_TOKENS = 212
LEAK = 0.01
BLOCK_GAIN = 0.1
"""The block only corrects the encoder's vector, which keeps the model sound in fields that it wasn't trained on."""

SHARES = (0.55, 0.20, 0.25)
"""Of meaning, words and word pairs in the closeness of two texts in one language."""

_CHANCE_ALIGNMENT = 0.24
_RETELLING_GAIN = 4.0
_MOST_RETELLING = 0.7

Scores = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Weights:
    linear: Vectors
    hidden: Vectors
    hidden_bias: Vectors
    norm_gain: Vectors
    norm_bias: Vectors
    output: Vectors
    output_bias: Vectors
    curves: Vectors
    """Slope and offset from closeness to similarity, in log odds: in one language, then across two."""
    rarity: Rarity
    bridge: Vectors
    """From the multilingual encoder's space into the English one's; its last row is the offset."""
    copy_weights: Vectors
    """Of `copies.signs`, then a constant: in one language, then across two."""
    usual_rivals: Vectors
    """The rivals' alignment and cosine for an ordinary paper in a large library, in the same two rows."""


@dataclass(frozen=True, eq=False)
class SimilarityModel:
    encoder: str
    weights: Weights

    def project(self, vectors: Vectors) -> Vectors:
        """The Siamese branch: Linear, LayerNorm, LeakyReLU and (in training) Dropout, beside a linear path."""
        weights = self.weights
        hidden = vectors @ weights.hidden + weights.hidden_bias
        hidden = (hidden - hidden.mean(-1, keepdims=True)) / np.sqrt(hidden.var(-1, keepdims=True) + 1e-5)
        hidden = hidden * weights.norm_gain + weights.norm_bias
        block = np.maximum(hidden, LEAK * hidden) @ weights.output + weights.output_bias
        return normalise(vectors + vectors @ weights.linear + BLOCK_GAIN * block)

    def cross(self, multilingual: Vectors) -> Vectors:
        """Row by row, since BLAS rounds a row differently in different company, and these vectors are stored."""
        bridge = self.weights.bridge
        return normalise(np.array([row @ bridge[:-1] + bridge[-1] for row in multilingual]))

    @cached_property
    def bridge_version(self) -> str:
        return hashlib.sha256(self.weights.bridge.tobytes()).hexdigest()[:12]

    def similarity(self, meaning: Scores, words: Scores, pairs: Scores, across: NDArray[np.bool_]) -> Scores:
        """From three cosines, each symmetric and 1 for the same text. `across` languages, wording says nothing."""
        closeness = np.where(across, meaning, SHARES[0] * meaning + SHARES[1] * words**0.5 + SHARES[2] * pairs**0.5)
        closeness = np.clip(closeness, 1e-9, 1 - 1e-9)
        slope, offset = self.weights.curves[across.astype(int)].T
        scores: Scores = 1 / (1 + np.exp(-slope * np.log(closeness / (1 - closeness)) - offset))
        return scores


def with_alignment(similarity: float, alignment: float) -> float:
    """Texts that say the same things in the same order are closer than their topic and wording show."""
    retelling = _MOST_RETELLING * np.tanh(_RETELLING_GAIN * max(alignment - _CHANCE_ALIGNMENT, 0))
    return float(similarity + (1 - similarity) * retelling)


def load_model(folder: Path | None = None) -> SimilarityModel:
    """The shipped model by default. One that is trained again is read again."""
    path = (folder or shipped_models() / "similarity").absolute() / WEIGHTS_FILE
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (OSError, safetensors.SafetensorError, TypeError, ValueError, IndexError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise KeywrightError(
            f"{path.parent} holds no usable similarity model ({cause}): make one with `keywright train similarity`"
        ) from error


def save_model(model: SimilarityModel, folder: Path) -> None:
    arrays = {field.name: getattr(model.weights, field.name) for field in fields(Weights)}
    encoder = ENGLISH if model.encoder == ENGLISH else ENCODER_FOLDER
    content = safetensors.numpy.save(_cast(arrays, np.float16), {"format": FORMAT, "encoder": encoder})
    partial = folder / f"{WEIGHTS_FILE}.partial"
    partial.write_bytes(content)
    partial.replace(folder / WEIGHTS_FILE)


@lru_cache(maxsize=2)
def _load(path: Path, modified: int) -> SimilarityModel:
    with safetensors.safe_open(path, "numpy") as file:
        about = file.metadata() or {}
    if about.get("format") != FORMAT:
        raise ValueError(f"its format is {about.get('format')!r}, not {FORMAT!r}")
    if about.get("encoder") not in (ENGLISH, ENCODER_FOLDER):
        raise ValueError(f"it was trained on the encoder {about.get('encoder')}")
    weights = Weights(**_cast(safetensors.numpy.load_file(path), np.float32))
    model = SimilarityModel(ENGLISH if about["encoder"] == ENGLISH else str(path.with_name(ENCODER_FOLDER)), weights)
    if weights.rarity.shape != (BUCKETS,) or model.project(weights.bridge[-1]).shape != weights.bridge[-1].shape:
        raise ValueError("its parts don't fit together")
    return model


def _cast(arrays: dict[str, Any], floats: type[np.floating]) -> dict[str, Any]:
    return {name: np.ascontiguousarray(array, None if name == "rarity" else floats) for name, array in arrays.items()}
