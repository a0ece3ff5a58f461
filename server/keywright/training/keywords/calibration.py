"""Making the judge's score a probability, and setting its thresholds by their false alarms."""

from dataclasses import replace

import numpy as np

from keywright.scoring.model import Kind, Thresholds
from keywright.scoring.network import Network, softmax
from keywright.training.keywords.fitting import Examples

_REAL_ODDS = 9
_HIGHEST = Thresholds(doubtful=0.95, weak=0.7)
"""Where a corpus is so easy that every own keyword scores high, none of them need be flagged."""
_LEAST_KEYWORDS = 2000
# The share of own keywords that may be doubtful or worse, and weak.
_FALSE_ALARMS = {"lenient": (0.02, 0.003), "normal": (0.042, 0.008), "strict": (0.08, 0.025)}


def calibrate(judge: Network, examples: Examples) -> Network:
    """Training has more planted keywords than true ones. Shift the odds to a list in which one in ten is bad."""
    own = examples.labels == Kind.OWN
    shift = np.log(_REAL_ODDS * examples.weights[~own].sum() / examples.weights[own].sum())
    last = judge.biases[-1] + (shift * (np.arange(len(Kind)) == Kind.OWN)).astype(np.float32)
    return replace(judge, biases=(*judge.biases[:-1], last))


def set_thresholds(judge: Network, examples: Examples) -> dict[str, Thresholds]:
    """Low enough for the corpus that is hardest to judge, among those large enough to tell."""
    # Each keyword is scored by the member of the ensemble that never saw its paper.
    rows = np.flatnonzero((examples.labels == Kind.OWN) & (examples.folds < len(judge.weights[0])))
    logits = judge.members(examples.inputs[rows].astype(np.float32))[examples.folds[rows], np.arange(len(rows))]
    scores, corpora = softmax(logits)[:, Kind.OWN], examples.corpora[rows]
    samples = [scores[corpora == corpus] for corpus in np.flatnonzero(np.bincount(corpora) >= _LEAST_KEYWORDS)]
    thresholds = {}
    for strictness, shares in _FALSE_ALARMS.items():
        lowest = np.min([np.quantile(sample, shares) for sample in samples or [scores]], axis=0)
        thresholds[strictness] = Thresholds(*np.minimum(lowest, _HIGHEST).tolist())
    return thresholds
