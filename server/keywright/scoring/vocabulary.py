"""A journal's fixed list of allowed keywords."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.backends.encoder import Encoder, Vectors
from keywright.errors import KeywrightError
from keywright.language import words
from keywright.manuscript import Source
from keywright.scoring.profile import Profile, embed_phrases

MOST_TERMS = 50_000

_CLASSES_WITH_ONE = re.compile(r"aastex\d*|emulateapj|mnras|mn2e|gji|aa")
_CONCEPT_NUMBER = re.compile(r"\(\d+\)\s*$")
_NEAREST = 3


def has_fixed_vocabulary(document_class: str | None) -> bool:
    return _CLASSES_WITH_ONE.fullmatch((document_class or "").rpartition("/")[2].lower()) is not None


@dataclass(frozen=True)
class Vocabulary:
    terms: list[str]
    vectors: Vectors
    spellings: frozenset[str]

    @classmethod
    def parse(cls, source: Source, encoder: Encoder) -> Self:
        """A term a line; `#` starts a comment line."""
        lines = (" ".join(line.split()) for line in source.text.splitlines())
        terms = list(dict.fromkeys(line for line in lines if words(line) and not line.startswith("#")))
        if not 0 < len(terms) <= MOST_TERMS:
            raise KeywrightError(
                f"{source.path} has {len(terms):,} terms; a vocabulary has 1 to {MOST_TERMS:,}, one a line"
            )
        return cls(terms, embed_phrases(terms, encoder), frozenset(map(_spelling, terms)))

    def __contains__(self, keyword: str) -> bool:
        return _spelling(keyword) in self.spellings

    def nearest(self, vector: Vectors) -> tuple[str, ...]:
        return tuple(self.terms[term] for term in np.argsort(-self.vectors @ vector, kind="stable")[:_NEAREST])

    def relevance(self, profile: Profile, chances: Vectors) -> Vectors:
        """From 0 to 1: half for closeness to the whole text, half for closeness to one of its likely keywords."""
        to_keywords = ((self.vectors @ profile.vectors.T).clip(0) ** 3 * np.sqrt(chances)).max(axis=1)
        relevance: Vectors = ((self.vectors @ profile.passages.gist).clip(0) + to_keywords).clip(0, 2) / 2
        return relevance


def _spelling(term: str) -> str:
    """Case, punctuation and the number that a thesaurus gives a concept make no other term."""
    return " ".join(words(_CONCEPT_NUMBER.sub("", term)))
