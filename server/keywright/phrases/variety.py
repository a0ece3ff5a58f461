"""Picking phrases that don't repeat each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keywright.acronyms import is_acronym_of
from keywright.backends.encoder import Vectors
from keywright.phrases.keys import phrase_stems

_SAME_MEANING = 0.92
_SAME_IF_NESTED = 0.85


class Term(NamedTuple):
    text: str
    vector: Vectors


def pick_varied(ranked: Sequence[Term], taken: Iterable[Term], language: str, count: int) -> list[int]:
    """The places of the first terms that are near-copies neither of each other nor of those already taken."""
    kept = [(term, frozenset(phrase_stems(term.text, language))) for term in taken]
    picked: list[int] = []
    for place, term in enumerate(ranked):
        stems = frozenset(phrase_stems(term.text, language))
        if len(picked) < count and not any(_near_copies(term, stems, *other) for other in kept):
            kept.append((term, stems))
            picked.append(place)
    return picked


def _near_copies(one: Term, stems: frozenset[int], other: Term, other_stems: frozenset[int]) -> bool:
    if stems == other_stems or is_acronym_of(one.text, other.text) or is_acronym_of(other.text, one.text):
        return True
    nested = stems < other_stems or other_stems < stems
    return bool(one.vector @ other.vector > (_SAME_IF_NESTED if nested else _SAME_MEANING))
