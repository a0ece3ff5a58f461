"""What to train: ours, or the published method as its paper gives it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from keywright.errors import KeywrightError
from keywright.scoring.passages import Sampling

LEXICAL = ("frequency", "position", "wholeness", "form", "words", "context", "usage", "size")
JUDGING = ("mentions", "words", "form", "usage", "size", "curve", "closeness", "neighbours", "embedding", "agreement")
_SAMPLING = Sampling(passages=16, tokens=64)


@dataclass(frozen=True)
class Fit:
    features: tuple[str, ...]
    hidden: tuple[int, ...]
    epochs: int
    members: int = 1
    batch: int = 512
    rate: float = 2e-3
    dropout: float = 0.2
    weight_decay: float = 0.05
    damping: float = 10
    oversample: bool = False
    hold_out: bool = False


@dataclass(frozen=True)
class Recipe:
    screen: Fit = Fit(LEXICAL, (96, 48), epochs=3, dropout=0)
    ranker: Fit = Fit((*LEXICAL, "curve", "closeness", "rivals", "embedding"), (192, 96), epochs=4, members=3)
    judge: Fit = Fit(JUDGING, (128, 64), epochs=4, members=3, hold_out=True)
    sampling: Sampling = _SAMPLING
    shortlist: int = 32
    papers_per_corpus: int = 20_000
    """The networks learn from at most so many; the glossary counts them all."""
    encoder: str | None = None
    tagger: str = "auto"

    def without(self, features: Collection[str]) -> Self:
        """An ablation of the ranker."""
        kept = tuple(name for name in self.ranker.features if name not in features)
        if not kept or set(features) - set(self.ranker.features):
            raise KeywrightError(f"--without takes some, but not all, of: {', '.join(self.ranker.features)}")
        return replace(self, ranker=replace(self.ranker, features=kept))


OURS = Recipe()

# Nguyen and Zaslavskiy: every candidate and every passage is embedded, and nothing is screened out.
PUBLISHED = replace(
    OURS,
    ranker=Fit(
        ("length", "tf", "df", "first", "curve"),
        (450, 450, 450),
        epochs=100,
        batch=1024,
        rate=1e-3,
        weight_decay=0,
        oversample=True,
        hold_out=True,
    ),
    sampling=Sampling(passages=10_000, tokens=256),
    shortlist=100_000,
)

RECIPES = {"keywright": OURS, "published": PUBLISHED}
