"""Prose as arrays with a row for each token."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from keywright.backends.tagger import TAGS
from keywright.language import words
from keywright.phrases.keys import Indices, Keys, RunningKeys
from keywright.phrases.prose import Prose, Zone
from keywright.phrases.word import Word

TAG = {name: code for code, name in enumerate(TAGS)}
NOUNS = [TAG["NOUN"], TAG["PROPN"], TAG["X"]]
BREAK = "¶"
"""Stands before and after each block, so that every word has two neighbours."""

Tagged = tuple[list[str], bytes]
"""A block's tokens, and the code of each one's tag."""


class Document:
    def __init__(self, prose: Prose, tagged: Sequence[Tagged], describe: Callable[[list[str]], list[Word]]) -> None:
        self.prose = prose
        tokens = [*chain.from_iterable((BREAK, *tokens) for tokens, _ in tagged), BREAK]
        sizes = [len(tokens) + 1 for tokens, _ in tagged]
        self.block = np.append(np.repeat(np.arange(len(sizes)), sizes), len(sizes) - 1)
        self.zone = np.array([block.zone for block in prose.blocks], dtype=np.uint8)[self.block]

        self.spellings = list(dict.fromkeys(tokens))
        numbers = {spelling: number for number, spelling in enumerate(self.spellings)}
        self.spelling = np.fromiter(map(numbers.__getitem__, tokens), np.intp, len(tokens))
        self.is_word = np.array([spelling[0].isalnum() for spelling in self.spellings])[self.spelling]
        tags = np.frombuffer(b"\0" + b"\0".join(tags for _, tags in tagged) + b"\0", np.uint8)
        self.tag = np.where(self.is_word, tags, TAG["PUNCT"]).astype(np.intp)

        stems, shapes = zip(*describe(self.spellings), strict=True)
        self.shapes = np.fromiter(chain.from_iterable(shapes), np.float32).reshape(len(shapes), -1)
        """A `Shape` for each spelling."""
        self.stems, self._first_stem = _spread(stems, self.spelling)
        self._running = RunningKeys(self.stems)

    def __len__(self) -> int:
        return len(self.spelling)

    def token(self, place: int) -> str:
        return self.spellings[int(self.spelling[place])]

    def keys(self, starts: Indices, ends: Indices) -> Keys:
        """The key of each run of tokens."""
        return self._running.between(self._first_stem[starts], self._first_stem[ends])

    @cached_property
    def token_keys(self) -> Keys:
        everywhere = np.arange(len(self))
        return self.keys(everywhere, everywhere + 1)

    @cached_property
    def lexicon(self) -> tuple[Keys, Indices]:
        """The distinct keys of the tokens, and each token's place among them."""
        return np.unique(self.token_keys, return_inverse=True)

    @cached_property
    def in_sentence(self) -> NDArray[np.bool_]:
        """Where a capital letter is the word's own: in running text, and not at the start of a sentence."""
        after_word = np.append(False, self.is_word[:-1])
        flags: NDArray[np.bool_] = after_word & ((self.zone == Zone.ABSTRACT) | (self.zone == Zone.BODY))
        return flags

    @cached_property
    def uses_in_sentence(self) -> dict[str, int]:
        return dict(zip(self.spellings, np.bincount(self.spelling, self.in_sentence).astype(int).tolist(), strict=True))

    @cached_property
    def plain_words(self) -> list[str]:
        """Each once, in lower case and in order."""
        return sorted(set(words(" ".join(self.spellings))))

    @cached_property
    def body_words(self) -> int:
        return int(np.count_nonzero(self.is_word & (self.zone == Zone.BODY)))

    def stems_in(self, tokens: NDArray[np.bool_]) -> Keys:
        return self.stems[np.repeat(tokens, np.diff(self._first_stem))]

    def find(self, stems: Sequence[int]) -> Indices:
        """The token at which each mention of a phrase starts, inside compounds too."""
        starts = np.arange(0)
        for place, stem in enumerate(np.array(stems, dtype=np.uint64)):
            if place == 0:
                starts = np.flatnonzero(self.stems[: max(len(self.stems) - len(stems) + 1, 0)] == stem)
            else:
                starts = starts[self.stems[starts + place] == stem]
        return np.searchsorted(self._first_stem, starts, side="right") - 1


def _spread(groups: Sequence[Sequence[int]], order: Indices) -> tuple[Keys, Indices]:
    """The groups end to end in this order, and their bounds."""
    sizes = np.fromiter(map(len, groups), np.intp)
    bounds = np.append(0, np.cumsum(sizes[order]))
    shifts = np.repeat(np.cumsum(sizes)[order] - bounds[1:], sizes[order])
    return np.fromiter(chain.from_iterable(groups), np.uint64)[np.arange(bounds[-1]) + shifts], bounds
