"""One space of vectors for English and Russian texts, so that one index serves both."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from keywright.backends.encoder import MULTILINGUAL, Encoder, Vectors, normalise
from keywright.backends.encoder_files import version
from keywright.library.generation import Library
from keywright.library.vector_file import Codes, VectorFile, quantise
from keywright.related.alignment import Sentences
from keywright.related.model import TEXT_TOKENS, SimilarityModel
from keywright.related.sentences import SENTENCE_TOKENS, sentences
from keywright.related.text import Text


class Space:
    """`encoders` gives an encoder by its name."""

    def __init__(self, model: SimilarityModel, encoders: Callable[[str], Encoder]) -> None:
        self.model = model
        self._encoders = encoders

    def embed(self, texts: Sequence[Text]) -> Codes:
        """As a library stores them, so that a text has one vector wherever it comes from."""
        russian = np.array([text.russian for text in texts], np.bool_)
        vectors = np.zeros((len(texts), len(self.model.weights.linear)), np.float32)
        if english := [text.whole for text in texts if not text.russian]:
            vectors[~russian] = _as_cached(self._encoders(self.model.encoder).encode(english, TEXT_TOKENS))
        if others := [text for text in texts if text.russian]:
            vectors[russian] = self.model.cross(embed_multilingual(others, self._encoders(MULTILINGUAL)))
        return quantise(vectors)

    def sentences(self, texts: Sequence[Text], *, multilingual: bool) -> list[Sentences]:
        encoder = self._encoders(MULTILINGUAL if multilingual else self.model.encoder)
        return _embed_sentences([sentences(text.abstract) for text in texts], encoder)


def stored_vectors(library: Library, model: SimilarityModel) -> VectorFile:
    """Named for all that its vectors depend on. The model's other weights may change without a new embedding."""
    bridge = f"+{model.bridge_version}" if library.manifest.bilingual else ""
    return library.vectors(f"{version(model.encoder)}@{TEXT_TOKENS}{bridge}")


def embed_multilingual(texts: Sequence[Text], encoder: Encoder) -> Vectors:
    """The mean of the sentences: this encoder was trained on short texts, and loses the details of a long one."""
    parts = [[part for part in (text.title, *sentences(text.abstract)) if part] for text in texts]
    return normalise(np.array([embedded.vectors.mean(axis=0) for embedded in _embed_sentences(parts, encoder)]))


def _embed_sentences(groups: list[list[str]], encoder: Encoder) -> list[Sentences]:
    if not groups:
        return []
    vectors = _as_cached(encoder.encode([sentence for group in groups for sentence in group], SENTENCE_TOKENS))
    bounds = pairwise(accumulate(map(len, groups), initial=0))
    return [Sentences(group, vectors[start:end]) for group, (start, end) in zip(groups, bounds, strict=True)]


def _as_cached(vectors: Vectors) -> Vectors:
    """Rounded as the embedding cache rounds them."""
    return vectors.astype(np.float16).astype(np.float32)
