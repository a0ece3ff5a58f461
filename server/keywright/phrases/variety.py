"""Picking phrases that don't repeat each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keywright.acronyms import is_acronym_of
from keywright.backends.encoder import Vectors
from keywright.phrases.word import phrase_stems

_SAME_MEANING = 0.92
_SAME_IF_NESTED = 0.9


class Term(NamedTuple):
    text: str
    vector: Vectors


def pick_varied(ranked: Sequence[Term], declared: Iterable[Term], language: str, count: int) -> list[int]:
    """The places of the first terms that are near-copies neither of each other nor of a declared keyword."""
    taken = [(term, frozenset(phrase_stems(term.text, language))) for term in declared]
    listed = [stems for _, stems in taken]
    picked: list[int] = []
    for place, term in enumerate(ranked):
        if len(picked) == count:
            break
        stems = frozenset(phrase_stems(term.text, language))
        # Whoever searches for a part of a declared keyword finds the paper already.
        if not any(stems <= other for other in listed) and not any(
            _near_copies(term, stems, *other) for other in taken
        ):
            taken.append((term, stems))
            picked.append(place)
    return picked


def _near_copies(one: Term, stems: frozenset[int], other: Term, other_stems: frozenset[int]) -> bool:
    if stems == other_stems or _abbreviates(one.text, other.text) or _abbreviates(other.text, one.text):
        return True
    nested = stems < other_stems or other_stems < stems
    return bool(one.vector @ other.vector > (_SAME_IF_NESTED if nested else _SAME_MEANING))


def _abbreviates(short: str, long: str) -> bool:
    """As "KL" does "Kullback–Leibler", and "KL divergence" does "Kullback–Leibler divergence"."""
    acronym, _, rest = short.partition(" ")
    return long.lower().endswith(rest.lower()) and is_acronym_of(acronym, long[: len(long) - len(rest)])
