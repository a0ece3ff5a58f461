"""What the networks know of a text: the candidates that pass a cheap screen, and the embeddings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from keywright.backends.encoder import Encoder, Vectors, normalise
from keywright.phrases.candidates import Candidates
from keywright.phrases.document import Document
from keywright.phrases.keys import Keys
from keywright.phrases.spelling import spell, whole_terms
from keywright.phrases.word import phrase_stems
from keywright.scoring.glossary import Floats, Glossary
from keywright.scoring.lexical import lexical_features
from keywright.scoring.network import Features, Network, select, sigmoid
from keywright.scoring.passages import Passages, Sampling

_PHRASE_TOKENS = 24


@dataclass(frozen=True)
class Profile:
    """`keys`, `phrases`, `vectors`, `salience` and `lexical` have a row for each phrase of the shortlist."""

    document: Document
    passages: Passages
    keys: Keys
    phrases: list[str]
    vectors: Vectors
    salience: Vectors
    """The screen's logit."""
    lexical: Features

    @property
    def theme(self) -> Vectors:
        """The meaning of the likely keywords, taken together."""
        return normalise(sigmoid(self.salience) @ self.vectors)


def build_profile(
    candidates: Candidates, glossary: Glossary, screen: Network, encoder: Encoder, sampling: Sampling, shortlist: int
) -> Profile | None:
    """None for a text without a single term."""
    if not len(candidates):
        return None
    lexical = lexical_features(candidates, glossary)
    salience = screen(lexical)[:, 0]
    ranked = np.argsort(-salience, kind="stable")
    whole = whole_terms(candidates, established=glossary.listed[candidates.keys].chosen > 0)
    spelt = ((row, phrase) for row in ranked[whole[ranked]] if (phrase := spell(candidates, row)))
    chosen = dict(islice(spelt, shortlist))
    if not chosen:
        return None
    best, phrases = np.array(list(chosen)), list(chosen.values())
    return Profile(
        candidates.document,
        Passages.of(candidates.document.prose, encoder, sampling),
        candidates.keys[best],
        phrases,
        embed_phrases(phrases, encoder),
        salience[best],
        select(lexical, best),
    )


def embed_phrases(phrases: Sequence[str], encoder: Encoder) -> Vectors:
    """In lower case, since some venues capitalise their keywords and that must change no score."""
    return encoder.encode([phrase.lower() for phrase in phrases], _PHRASE_TOKENS)


def ranking_features(profile: Profile) -> Features:
    return {
        **profile.lexical,
        "curve": profile.passages.curves(profile.vectors),
        "closeness": profile.passages.closeness(profile.vectors),
        "rivals": _rivals(profile),
        "embedding": profile.vectors,
    }


def _rivals(profile: Profile) -> Floats:
    """A phrase beside the rest of the shortlist: authors list one of several overlapping phrases."""
    stems = [set(phrase_stems(phrase, profile.document.prose.language)) for phrase in profile.phrases]
    columns = list(set().union(*stems))
    has = np.array([[stem in phrase for stem in columns] for phrase in stems], dtype=np.float32)
    others = 1 - np.eye(len(stems))
    shared = has @ has.T * others
    within = shared == has.sum(axis=1, keepdims=True)
    chance = sigmoid(profile.salience)
    cosines = profile.vectors @ profile.vectors.T * others
    to_gist = profile.vectors @ profile.passages.gist
    return np.column_stack([
        profile.salience,
        profile.salience - profile.salience[0],
        np.log1p(np.arange(len(stems))),
        np.full(len(stems), chance.sum()),
        *((related * chance).max(axis=1) for related in (within, within.T, shared > 0, cosines.clip(0) ** 4)),
        *((related * chance).sum(axis=1) for related in (within, within.T, shared > 0, cosines.clip(0) ** 4)),
        (np.tril(cosines)).max(axis=1),
        profile.vectors @ profile.theme,
        to_gist - to_gist.max(),
    ])  # fmt: skip
