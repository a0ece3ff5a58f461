"""Training the fast tagger on CoNLL-U treebanks."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import pycrfsuite

from keywright.backends.crf_tagger import attributes
from keywright.backends.tagger import Tagger, refine
from keywright.errors import KeywrightError

Sentence = list[tuple[str, str]]
"""Words with their tags."""

# The L1 penalty leaves most weights at zero, which keeps the file small.
_PARAMETERS = {"c1": 0.3, "c2": 0.02, "max_iterations": 70, "feature.possible_transitions": True}


def train_tagger(sentences: Iterable[Sentence], target: Path) -> None:
    trainer = pycrfsuite.Trainer("lbfgs", _PARAMETERS, verbose=False)
    for sentence in sentences:
        words, tags = zip(*sentence, strict=True)
        trainer.append(attributes(words), tags)
    target.parent.mkdir(parents=True, exist_ok=True)
    trainer.train(str(target))


def accuracy(tagger: Tagger, sentences: Sequence[Sentence]) -> float:
    predictions = tagger.tag([[word for word, _ in sentence] for sentence in sentences])
    right = [
        tag == predicted
        for sentence, tags in zip(sentences, predictions, strict=True)
        for (_, tag), predicted in zip(sentence, tags, strict=True)
    ]
    return sum(right) / len(right)


def read_treebank(path: Path) -> list[Sentence]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", errors="replace") as lines:
        blocks = groupby(lines, key=str.isspace)
        sentences = [sentence for _, block in blocks if (sentence := _join_compounds(_words(block)))]
    if not sentences:
        raise KeywrightError(f"{path} has no CoNLL-U sentences")
    return sentences


def _words(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    for line in lines:
        match line.split("\t"):
            case [number, word, _, tag, fine_tag, features, *_] if number.isdigit() and word:
                yield word, "HYPH" if fine_tag == "HYPH" else refine(tag, features)


def _join_compounds(words: Iterable[tuple[str, str]]) -> Sentence:
    """English treebanks split "finite-state" in three; our tokens don't."""
    joined: Sentence = []
    for word, tag in words:
        if len(joined) > 1 and joined[-1][1] == "HYPH":
            joined[-2:] = [(f"{joined[-2][0]}-{word}", tag if tag in ("NOUN", "PROPN") else "ADJ")]
        else:
            joined.append((word, tag))
    return [(word, "PUNCT" if tag == "HYPH" else tag) for word, tag in joined]
