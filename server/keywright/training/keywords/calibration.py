"""Setting the judge's thresholds by how many of the authors' own keywords they would flag."""

import numpy as np

from keywright.scoring.model import Kind, Thresholds, chances
from keywright.scoring.network import Network
from keywright.training.keywords.fitting import Examples

# The share of own keywords that may be doubtful or worse, and weak.
_FALSE_ALARMS = {"lenient": (0.015, 0.003), "normal": (0.034, 0.008), "strict": (0.08, 0.025)}


def set_thresholds(judge: Network, examples: Examples) -> dict[str, Thresholds]:
    """Each keyword is scored by the member of the ensemble that never saw its paper."""
    scores, weights = [], []
    for member in range(len(judge.weights[0])):
        rows = (examples.folds == member) & (examples.labels == Kind.OWN)
        scores.append(chances(judge.members(examples.inputs[rows].astype(np.float32))[member])[:, Kind.OWN])
        weights.append(examples.weights[rows])
    return {
        strictness: Thresholds(
            *np.quantile(
                np.concatenate(scores), shares, weights=np.concatenate(weights), method="inverted_cdf"
            ).tolist()
        )
        for strictness, shares in _FALSE_ALARMS.items()
    }
