"""What the scorer has to say about a manuscript."""

from dataclasses import dataclass
from enum import Enum

from keywright.manuscript import Keyword, KeywordList


class Standing(Enum):
    GOOD = "good"
    DOUBTFUL = "doubtful"
    """Below the threshold, but not surely enough to fail a build."""
    WEAK = "weak"
    UNJUDGED = "unjudged"


@dataclass(frozen=True)
class Suggestion:
    text: str
    score: float


@dataclass(frozen=True)
class Verdict:
    keyword: Keyword
    standing: Standing
    score: float | None
    reason: str
    """A clause in lower case with no final stop, such as "mentioned twice, only in Related Work"."""
    mentions: int = 0
    curve: tuple[float, ...] = ()
    """The keyword's cosine with the text, from its start to its end."""
    peak: str | None = None
    """The section where the curve is highest."""
    replacements: tuple[str, ...] = ()
    """Best first, for a keyword that is doubtful, weak or outside the vocabulary."""
    outside_vocabulary: bool = False
    near_miss: str | None = None
    """The phrase of the text that this keyword is probably a typo of."""


@dataclass(frozen=True)
class Assessment:
    language: str
    verdicts: tuple[Verdict, ...]
    """One for each of `Manuscript.keywords`, in order."""
    suggestions: tuple[Suggestion, ...] = ()
    curve_sections: tuple[str, ...] = ()
    """The section under each point of the curves."""
    unjudged: str | None = None
    """Why some or all keywords have no score, as a clause."""

    def suggests_for(self, keyword_list: KeywordList) -> bool:
        """Suggestions are in the text's language, and so of no use to the other list of a bilingual manuscript."""
        return keyword_list.language in (None, self.language)
