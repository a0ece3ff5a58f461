"""Judging the keywords that an author declared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from keywright.backends.encoder import Vectors
from keywright.language import is_cyrillic
from keywright.manuscript import Keyword
from keywright.scoring import reasons
from keywright.scoring.assessment import Standing, Verdict
from keywright.scoring.evidence import find_mentions, may_abbreviate
from keywright.scoring.model import KeywordModel, Kind, Thresholds
from keywright.scoring.profile import Profile
from keywright.scoring.suggestions import Ranking
from keywright.scoring.typos import near_miss
from keywright.scoring.vocabulary import Vocabulary


@dataclass(frozen=True)
class Judge:
    model: KeywordModel
    profile: Profile
    ranking: Ranking
    thresholds: Thresholds
    vocabulary: Vocabulary | None
    vocabulary_unknown: bool
    """The venue allows only terms from a list that we don't have, so the author may have had no better choice."""

    def verdicts(self, keywords: Sequence[Keyword], vectors: Vectors) -> list[Verdict]:
        chances = self.model.chances([keyword.text for keyword in keywords], vectors, self.profile)
        return list(map(self._verdict, keywords, vectors, chances))

    def _verdict(self, keyword: Keyword, vector: Vectors, chance: Vectors) -> Verdict:
        document, passages = self.profile.document, self.profile.passages
        mentions = [document.prose.blocks[block] for block in document.block[find_mentions(keyword.text, document)]]
        allowed = self.vocabulary is not None and keyword.text in self.vocabulary
        # A journal's term is as specific as the journal lets it be.
        score = min(float(chance[Kind.OWN] + allowed * chance[Kind.GENERIC]), 1)
        cosines = passages.course @ vector
        verdict = Verdict(
            keyword,
            Standing.GOOD,
            score,
            reasons.praise(mentions),
            mentions=len(mentions),
            curve=tuple(passages.curves(vector[np.newaxis])[0].tolist()),
            peak=passages.sections[cosines.argmax()] or None,
        )
        if self.vocabulary and not allowed:
            reason = "not in the journal's vocabulary"
            return replace(
                verdict, reason=reason, outside_vocabulary=True, replacements=self.vocabulary.nearest(vector)
            )
        if not allowed and (meant := near_miss(keyword.text, document, self.model.glossary)):
            return replace(verdict, reason="never mentioned in this spelling", near_miss=meant)
        if score >= self.thresholds.doubtful:
            return verdict
        generic = not allowed and bool(chance[Kind.GENERIC] > chance[Kind.UNRELATED])
        excusable = self.vocabulary_unknown or (not mentions and may_abbreviate(keyword.text, document))
        return replace(
            verdict,
            standing=Standing.WEAK if score < self.thresholds.weak and not excusable else Standing.DOUBTFUL,
            reason=reasons.fault(mentions, float(cosines.max()), generic),
            replacements=self._replacements(keyword, vector),
        )

    def _replacements(self, keyword: Keyword, vector: Vectors) -> tuple[str, ...]:
        """None that the venue would refuse, and no Russian ones for an English list."""
        translated = self.model.language == "ru" and not is_cyrillic(keyword.text) and not self.vocabulary
        return () if self.vocabulary_unknown or translated else self.ranking.replacements(vector)
