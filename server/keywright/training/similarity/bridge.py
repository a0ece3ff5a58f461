"""A linear map from the multilingual encoder's space into the English one's.

The multilingual encoder puts a text and its translation in one place, so English texts alone can teach the map.
"""

import numpy as np

from keywright.backends.encoder import Vectors

_RIDGE = 0.1
_SPREAD = 1.6
"""Least squares pulls every text towards the average paper, where it would find only average papers."""
_WHITENING = 0.4
"""It also keeps a text's broad topic better than its particulars, which are what tell papers on one topic apart."""


def fit_bridge(multilingual: Vectors, english: Vectors) -> Vectors:
    """From the vectors that the two encoders give the same texts."""
    source_mean, target_mean = multilingual.mean(axis=0), english.mean(axis=0)
    source, target = (multilingual - source_mean).astype(np.float64), english - target_mean
    matrix = _SPREAD * np.linalg.solve(source.T @ source + _RIDGE * np.eye(source.shape[1]), source.T @ target)
    variances, axes = np.linalg.eigh(np.cov(target.T))
    sharpened = matrix @ (axes * (variances + np.quantile(variances, 0.75) + 1e-9) ** -_WHITENING) @ axes.T
    matrix = sharpened * np.linalg.norm(source @ matrix) / np.linalg.norm(source @ sharpened)
    return np.vstack([matrix, target_mean - source_mean @ matrix]).astype(np.float32)
