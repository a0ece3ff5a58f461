"""The best new keywords for a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.backends.encoder import Vectors
from keywright.phrases.variety import Term, pick_varied
from keywright.scoring.assessment import Suggestion
from keywright.scoring.model import KeywordModel, Kind
from keywright.scoring.network import sigmoid
from keywright.scoring.profile import Profile, ranking_features
from keywright.scoring.vocabulary import Vocabulary

_REPLACEMENTS = 3
_POOL = 10
_CONSIDERED = 200
_KINSHIP = 0.3


@dataclass(frozen=True)
class Ranking:
    """Phrases, best first, that repeat neither each other nor a declared keyword."""

    terms: list[Term]
    scores: list[float]

    @classmethod
    def of(
        cls,
        profile: Profile,
        model: KeywordModel,
        declared: Sequence[Term],
        count: int,
        vocabulary: Vocabulary | None = None,
    ) -> Self:
        texts, vectors = profile.phrases, profile.vectors
        scores = sigmoid(model.ranker(ranking_features(profile))[:, 0])
        if vocabulary:
            texts, vectors, scores = vocabulary.terms, vocabulary.vectors, vocabulary.relevance(profile, scores)
            order = np.argsort(-scores, kind="stable")[: count + _CONSIDERED]
        else:
            # Never offer what we would then underline, however strict the settings.
            sound = model.chances(texts, vectors, profile)[:, Kind.OWN] >= model.thresholds["strict"].doubtful
            order = np.flatnonzero(sound)[np.argsort(-scores[sound], kind="stable")]
        terms = [Term(texts[row], vectors[row]) for row in order]
        picked = pick_varied(terms, declared, profile.document.prose.language, max(count, _POOL))
        return cls([terms[place] for place in picked], scores[order[picked]].tolist())

    def best(self, count: int) -> tuple[Suggestion, ...]:
        return tuple(Suggestion(term.text, score) for term, score in zip(self.terms[:count], self.scores, strict=False))

    def replacements(self, keyword: Vectors) -> tuple[str, ...]:
        """Good phrases, with a lean towards what the author may have meant."""
        merits = {
            term.text: score + _KINSHIP * float(term.vector @ keyword)
            for term, score in zip(self.terms[:_POOL], self.scores, strict=False)
        }
        return tuple(sorted(merits, key=lambda text: -merits[text])[:_REPLACEMENTS])
