"""Prose as arrays with a row for each token."""

import threading
import unicodedata
from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from keywright.backends.tagger import TAGS, Tagger
from keywright.language import words
from keywright.phrases.keys import Indices, Keys, RunningKeys, stem_hashes, tokenise
from keywright.phrases.prose import Prose, Zone

TAG = {name: code for code, name in enumerate(TAGS)}
NOUNS = [TAG["NOUN"], TAG["PROPN"], TAG["X"]]
BREAK = "¶"
"""Stands before and after each block, so that every word has two neighbours."""

Tagged = tuple[list[str], bytes]

_REMEMBERED_TOKENS = 250_000
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class Analyser:
    """Tags paragraphs and remembers the latest, so that an edit to a thesis costs one paragraph."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._recent: OrderedDict[str, Tagged] = OrderedDict()
        self._tokens = 0
        self._turn = threading.Lock()

    def analyse(self, prose: Prose) -> "Document":
        texts = [block.text for block in prose.blocks]
        with self._turn:
            self._learn([text for text in dict.fromkeys(texts) if text not in self._recent])
            tagged = [self._recent[text] for text in texts]
            for text in texts:
                self._recent.move_to_end(text)
            # However long this text is, it stays: the next one is most likely the same, with one edit.
            while self._tokens > _REMEMBERED_TOKENS and len(self._recent) > len(texts):
                self._tokens -= len(self._recent.popitem(last=False)[1][0])
        return Document(prose, tagged)

    def _learn(self, texts: list[str]) -> None:
        paragraphs = [tokenise(as_printed(text)) for text in texts]
        for text, tokens, tags in zip(texts, paragraphs, self._tagger.tag(paragraphs), strict=True):
            self._recent[text] = (tokens, bytes(map(TAG.__getitem__, tags)))
            self._tokens += len(tokens)


def as_printed(text: str) -> str:
    """Without what pasting from a PDF leaves behind: soft hyphens, ligatures and loose accents."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_INVISIBLE | _LIGATURES))


class Document:
    def __init__(self, prose: Prose, tagged: Sequence[Tagged]) -> None:
        self.prose = prose
        self.tokens = [*chain.from_iterable((BREAK, *tokens) for tokens, _ in tagged), BREAK]
        sizes = [len(tokens) + 1 for tokens, _ in tagged]
        self.block = np.append(np.repeat(np.arange(len(sizes)), sizes), len(sizes) - 1)
        self.zone = np.array([block.zone for block in prose.blocks], dtype=np.uint8)[self.block]

        self.spellings = list(dict.fromkeys(self.tokens))
        numbers = {spelling: number for number, spelling in enumerate(self.spellings)}
        self.spelling = np.fromiter(map(numbers.__getitem__, self.tokens), np.intp, len(self.tokens))
        self.is_word = np.array([spelling[0].isalnum() for spelling in self.spellings])[self.spelling]
        tags = np.frombuffer(b"\0" + b"\0".join(tags for _, tags in tagged) + b"\0", np.uint8)
        self.tag = np.where(self.is_word, tags, TAG["PUNCT"]).astype(np.intp)

        stems = [stem_hashes(spelling, prose.language) for spelling in self.spellings]
        self.stems: Keys = np.fromiter(chain.from_iterable(map(stems.__getitem__, self.spelling.tolist())), np.uint64)
        self._first_stem = np.append(0, np.cumsum(np.array(list(map(len, stems)))[self.spelling]))
        self._running = RunningKeys(self.stems)

    def __len__(self) -> int:
        return len(self.tokens)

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
