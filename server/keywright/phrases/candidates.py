"""The phrases of a document whose parts of speech are those of keyphrases."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from keywright.backends.tagger import TAGS
from keywright.phrases.document import TAG, Document
from keywright.phrases.keys import Indices, Keys, locate
from keywright.phrases.prose import Zone

LONGEST = 5
_LONGEST_WORD = 40
_COVERAGE = 0.985
_OPENERS = [TAG[name] for name in ("NOUN", "PROPN", "ADJ", "PTCP", "X", "NUM", "ADV")]
_CLOSERS = [TAG[name] for name in ("NOUN", "PROPN", "PTCP", "X", "NUM", "ADJ")]


@dataclass(frozen=True)
class Runs:
    """Runs of words with no mark between them. `pattern` has their tags as the digits of one number."""

    start: Indices
    length: Indices
    pattern: Indices
    key: Keys

    @property
    def end(self) -> Indices:
        return self.start + self.length

    def where(self, wanted: NDArray[np.bool_]) -> "Runs":
        rows = np.flatnonzero(wanted)
        return Runs(self.start[rows], self.length[rows], self.pattern[rows], self.key[rows])


@dataclass(frozen=True)
class Candidates:
    """Phrases by their sorted keys, and all their mentions, however the tagger saw each."""

    document: Document
    keys: Keys
    mentions: Runs
    phrase: Indices
    """The phrase that each mention is of."""
    fits: NDArray[np.bool_]
    """Whether a mention is tagged like a keyphrase."""

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def example(self) -> Indices:
        """A fitting mention of each phrase."""
        fitting = np.flatnonzero(self.fits)
        return fitting[np.unique(self.phrase[fitting], return_index=True)[1]]

    @cached_property
    def count(self) -> NDArray[np.float64]:
        """The number of mentions of each phrase."""
        return self.total(np.ones_like(self.phrase))

    def total(self, per_mention: NDArray[np.generic]) -> NDArray[np.float64]:
        """Sum a value over the mentions of each phrase."""
        return np.bincount(self.phrase, per_mention.astype(np.float64), len(self)).astype(np.float64)

    def most(self, per_mention: NDArray[np.generic]) -> NDArray[np.float64]:
        """The highest value, or zero, over the mentions of each phrase."""
        highest = np.zeros(len(self))
        np.maximum.at(highest, self.phrase, per_mention.astype(np.float64))
        return highest


def find_candidates(document: Document, patterns: Indices) -> Candidates:
    runs = _runs(document)
    fits = np.isin(runs.pattern, patterns)
    keys = np.unique(runs.key[fits])
    phrase, mentioned = locate(keys, runs.key)
    return Candidates(document, keys, runs.where(mentioned), phrase[mentioned], fits[mentioned])


def learn_patterns(examples: Iterable[tuple[Document, Keys]]) -> Indices:
    """The commonest patterns of gold keyphrases, as they are tagged where their documents mention them."""
    counts: Counter[int] = Counter()
    for document, gold in examples:
        runs = _runs(document)
        runs = runs.where(np.isin(runs.key, gold))
        for key in np.unique(runs.key):
            [(pattern, _)] = Counter(runs.pattern[runs.key == key].tolist()).most_common(1)
            if pattern % len(TAGS) in _CLOSERS and _tags(pattern)[0] in _OPENERS:
                counts[pattern] += 1
    patterns, covered = [], 0
    for pattern, count in counts.most_common():
        if covered < _COVERAGE * counts.total():
            patterns.append(pattern)
            covered += count
    return np.array(patterns, dtype=np.intp)


def _tags(pattern: int) -> list[int]:
    return [*_tags(pattern // len(TAGS)), pattern % len(TAGS)] if pattern else []


def _runs(document: Document) -> Runs:
    plausible = np.array([len(spelling) <= _LONGEST_WORD for spelling in document.spellings])[document.spelling]
    usable = plausible & (document.tag != TAG["PUNCT"]) & (document.zone != Zone.TRANSLATION)
    start = np.flatnonzero(usable)
    pattern = np.zeros_like(start)
    found = []
    for length in range(1, LONGEST + 1):
        goes_on = usable[start + length - 1]
        start = start[goes_on]
        pattern = pattern[goes_on] * len(TAGS) + document.tag[start + length - 1]
        found.append((start, np.full_like(start, length), pattern))
    starts, lengths, patterns = map(np.concatenate, zip(*found, strict=True))
    return Runs(starts, lengths, patterns, document.keys(starts, starts + lengths))
