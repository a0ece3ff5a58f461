"""Fitting the weights that tell a near-copy, and setting its threshold by the rate of false alarms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from keywright.progress import Advance
from keywright.related.copies import Suspect, suspects
from keywright.related.identity import Draft, title_key
from keywright.related.search import Search
from keywright.related.text import Text

FALSE_ALARMS = 0.01
"""Of genuine papers, beyond the plain copies among them."""

_SIGNS = 4


@dataclass(frozen=True)
class Case:
    source: str | None
    """The id of the paper that the text rewords. None for a genuine text."""
    suspects: list[Suspect]


@dataclass(frozen=True)
class Detector:
    weights: NDArray[np.float64]
    usual_rivals: NDArray[np.float64]


def investigate(search: Search, drafts: Sequence[tuple[str | None, Text]], advance: Advance) -> list[Case]:
    cases = []
    for source, text in drafts:
        draft = Draft() if source else Draft(title_key=title_key(text.title))
        cases.append(Case(source, suspects(search, text, draft.is_itself)))
        advance(len(cases), len(drafts))
    return cases


def fit_detector(cases: Sequence[Case]) -> Detector:
    """Without examples of both kinds, it leaves all but plain copies alone."""
    from sklearn.linear_model import LogisticRegression

    doubtful = [(case, suspect) for case in cases for suspect in case.suspects if not suspect.plain_copy]
    signs = np.array([suspect.signs for _, suspect in doubtful])
    copied = np.array([suspect.candidate.paper.id == case.source for case, suspect in doubtful], np.bool_)
    genuine = [case for case in cases if case.source is None]
    if min(copied.sum(), (~copied).sum(), len(genuine)) < 10:
        return Detector(np.array([*np.zeros(_SIGNS), -1]), np.zeros(2))
    spread = signs.std(axis=0) + 1e-9
    slopes = LogisticRegression().fit((signs - signs.mean(axis=0)) / spread, copied).coef_[0] / spread
    lowest = float((signs @ slopes).min())
    worst = [
        max((each.signs @ slopes for each in case.suspects if not each.plain_copy), default=lowest) for case in genuine
    ]
    threshold = max(np.quantile(worst, 1 - FALSE_ALARMS), np.quantile(signs[~copied] @ slopes, 1 - FALSE_ALARMS / 4))
    return Detector(np.array([*slopes, -threshold]), np.quantile(signs[~copied, 2:], 0.75, axis=0))
