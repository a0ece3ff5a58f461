"""Graded pairs of texts. Paraphrases alone would teach nothing about papers that are merely near, or unrelated."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from keywright.backends.encoder import Vectors
from keywright.related.sentences import sentences
from keywright.related.text import Text
from keywright.training.similarity.data import Article, Citing, Pair

GRADES = {"rewording": 0.95, "neighbour": 0.65, "citation": 0.6, "same field": 0.15, "other field": 0.0}

_NEIGHBOURS = 10


def graded_pairs(
    articles: Sequence[Article],
    vectors: Vectors,
    anchors: Sequence[int],
    citations: Sequence[Citing],
    other_fields: Sequence[Text],
    random: Random,
) -> list[Pair]:
    """One pair of each kind for each anchor, which is a place in `articles`."""
    pairs = []
    for anchor, neighbours in zip(anchors, _neighbours(vectors, anchors), strict=True):
        text = articles[anchor].text
        pairs.append(Pair(text, reword(text, random), GRADES["rewording"]))
        pairs.append(Pair(text, articles[random.choice(neighbours)].text, GRADES["neighbour"]))
        pairs.append(Pair(text, random.choice(articles).text, GRADES["same field"]))
        if other_fields:
            pairs.append(Pair(text, random.choice(other_fields), GRADES["other field"]))
    texts = {article.id: article.text for article in articles}
    links = [(paper.id, cited) for paper in citations for cited in paper.cites if paper.id in texts and cited in texts]
    links = random.sample(links, min(len(links), len(anchors)))
    return pairs + [Pair(texts[citing], texts[cited], GRADES["citation"]) for citing, cited in links]


def reword(text: Text, random: Random) -> Text:
    """A hasty copy: a sentence and some words are left out, and two sentences change places."""
    parts = sentences(text.abstract)
    if len(parts) > 3:
        del parts[random.randrange(len(parts))]
        first = random.randrange(len(parts) - 1)
        parts[first], parts[first + 1] = parts[first + 1], parts[first]
    loss = random.uniform(0.1, 0.4)
    return Text(_thinned(text.title, loss, random), " ".join(_thinned(part, loss, random) for part in parts))


def _thinned(sentence: str, loss: float, random: Random) -> str:
    words = sentence.split()
    return " ".join(word for at, word in enumerate(words) if at in (0, len(words) - 1) or random.random() > loss)


def _neighbours(vectors: Vectors, anchors: Sequence[int]) -> Iterator[list[int]]:
    # In a small library, the tenth nearest paper is no neighbour.
    count = min(_NEIGHBOURS, len(vectors) // 100 + 1)
    for start in range(0, len(anchors), 256):
        block = list(anchors[start : start + 256])
        distances = -(vectors[block] @ vectors.T)
        distances[np.arange(len(block)), block] = np.inf
        yield from np.sort(np.argpartition(distances, count - 1)[:, :count]).tolist()
