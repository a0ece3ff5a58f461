"""Comparing one text with several, by the similarity model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from keywright.language import words
from keywright.library.vector_file import Codes, restore
from keywright.related.alignment import alignment
from keywright.related.model import SimilarityModel, with_alignment
from keywright.related.space import Space
from keywright.related.terms import weigh
from keywright.related.text import Text

_WORDING_SHARE = 0.3
_RESEMBLANCE_SHARE = 0.3


@dataclass(frozen=True)
class Comparison:
    text: Text
    similarity: float
    cosine: float
    """Of the encoder's own vectors."""
    shared_words: float
    shared_pairs: float
    alignment: float = 0.0
    """Costly, so measured only by `align`."""

    @property
    def resemblance(self) -> float:
        """A cheap guess at which texts are worth aligning. Unlike the similarity, it wasn't trained on citations."""
        return float(self.cosine + _WORDING_SHARE * (self.shared_words**0.5 + self.shared_pairs**0.5))

    @property
    def retelling(self) -> float:
        """Orders the texts that another may be a rewording of."""
        return self.alignment + _RESEMBLANCE_SHARE * self.resemblance


def compare(
    model: SimilarityModel, ours: Text, our_code: Codes, theirs: Sequence[Text], codes: Codes
) -> list[Comparison]:
    our_vector, vectors = restore(our_code), restore(codes)
    shared_words, shared_pairs = (bags.cosines_with_first() for bags in weigh([ours, *theirs], model.weights.rarity))
    across = np.array([text.russian != ours.russian for text in theirs], np.bool_)
    meaning = (model.project(vectors) @ model.project(our_vector)).astype(np.float64)
    similarities = model.similarity(meaning, shared_words, shared_pairs, across)
    columns = (similarities, vectors @ our_vector, shared_words, shared_pairs)
    return [Comparison(text, *map(float, row)) for text, *row in zip(theirs, *columns, strict=True)]


def align(space: Space, ours: Text, comparisons: Sequence[Comparison]) -> list[Comparison]:
    """The same comparisons, completed sentence by sentence."""
    aligned = list(comparisons)
    for multilingual in (False, True):
        places = [place for place, other in enumerate(aligned) if needs_multilingual(ours, other.text) == multilingual]
        if places:
            texts = [ours, *(aligned[place].text for place in places)]
            our_sentences, *theirs = space.sentences(texts, multilingual=multilingual)
            for place, sentences in zip(places, theirs, strict=True):
                aligned[place] = _completed(aligned[place], ours, alignment(our_sentences, sentences))
    return aligned


def compare_pair(space: Space, one: Text, other: Text) -> Comparison:
    """The whole model on two texts. Its similarity is symmetric, and 1 for the same text."""
    codes = space.embed([one, other])
    return align(space, one, compare(space.model, one, codes[0], [other], codes[1:]))[0]


def needs_multilingual(one: Text, other: Text) -> bool:
    return one.russian or other.russian


def _completed(comparison: Comparison, ours: Text, aligned: float) -> Comparison:
    same_abstract = bool(ours.abstract) and words(ours.abstract) == words(comparison.text.abstract)
    similarity = 1.0 if same_abstract else with_alignment(comparison.similarity, aligned)
    return replace(comparison, similarity=similarity, alignment=aligned)
