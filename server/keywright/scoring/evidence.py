"""Features of a declared keyword, which unlike a candidate may be absent from the text."""

import re
from collections.abc import Sequence

import numpy as np

from keywright.acronyms import is_acronym, is_acronym_of, letters
from keywright.backends.encoder import Vectors
from keywright.language import is_cyrillic, words
from keywright.phrases.document import TAG, Document
from keywright.phrases.keys import Indices, as_printed, phrase_key, tokenise
from keywright.phrases.prose import Zone
from keywright.phrases.word import phrase_stems
from keywright.scoring.glossary import Floats, Glossary
from keywright.scoring.lexical import size, usage
from keywright.scoring.network import Features, sigmoid
from keywright.scoring.profile import Profile

_BRACKETED = re.compile(r"\s*\(([^()]*)\)\s*$")
_ROOT_LETTERS = 5
_ACRONYM_LETTERS = range(3, 6)


def find_mentions(keyword: str, document: Document) -> Indices:
    """The first token of each mention. "Word error rate (WER)" is mentioned by either of its halves."""
    names = filter(None, _BRACKETED.split(as_printed(keyword)))
    found = [document.find(phrase_stems(name, document.prose.language)) for name in names if not name.isdigit()]
    return np.unique(np.concatenate([np.arange(0), *found]))


def may_abbreviate(keyword: str, document: Document) -> bool:
    """Whether some run of nouns and adjectives has the keyword's letters as its initials, as for "fsa"."""
    if not (keyword.isalpha() and len(keyword) in _ACRONYM_LETTERS):
        return False
    initials = np.array(["".join(word[0] for word in words(spelling)) for spelling in document.spellings])
    in_term = np.isin(document.tag, [TAG["NOUN"], TAG["PROPN"], TAG["ADJ"]])
    return letters(keyword) in "".join(np.where(in_term, initials[document.spelling], " "))


def judging_features(keywords: Sequence[str], vectors: Vectors, profile: Profile, glossary: Glossary) -> Features:
    """Each keyword must have a word. No feature looks at the others, so editing one changes no other's score."""
    document = profile.document
    names = [as_printed(_BRACKETED.sub("", keyword) or keyword) for keyword in keywords]
    keys = np.array([phrase_key(phrase_stems(name, document.prose.language)) for name in names], dtype=np.uint64)
    roots = {word[:_ROOT_LETTERS] for word in document.plain_words}
    cosines = vectors @ profile.vectors.T
    nearest = -np.sort(-np.pad(cosines, ((0, 0), (0, 5))), axis=1)
    chance = sigmoid(profile.salience)
    return {
        "mentions": np.array([_mentions(keyword, document) for keyword in keywords]),
        "words": _words(names, document, glossary),
        "form": np.array([_form(name, profile, roots) for name in names]),
        "usage": usage(keys, glossary),
        "size": np.tile(size(document), (len(keywords), 1)),
        "curve": profile.passages.curves(vectors),
        "closeness": profile.passages.closeness(vectors),
        "neighbours": np.column_stack([
            *(nearest[:, 0], nearest[:, 1], nearest[:, :5].mean(axis=1), cosines.mean(axis=1)),
            (cosines.clip(0) ** 3 * chance).max(axis=1),
            ((keys[:, None] == profile.keys) * chance).max(axis=1),
            vectors @ profile.theme,
        ]),
        "embedding": vectors,
        "agreement": vectors * (profile.passages.gist + profile.theme),
    }  # fmt: skip


def _mentions(keyword: str, document: Document) -> list[float]:
    found = find_mentions(keyword, document)
    return [
        *np.log1p(np.bincount(document.zone[found], minlength=len(Zone))),
        len(found) > 0,
        np.log((len(found) + 0.1) / len(document)),
        found[0] / len(document) if len(found) else 1,
        len(set(10 * found // len(document))),
    ]


def _words(names: list[str], document: Document, glossary: Glossary) -> Floats:
    """How much of a keyword the text has word by word, counting rare words for more."""
    language = document.prose.language
    stems = [[stem for word in words(name) for stem in phrase_stems(word, language)] for name in names]
    flat = np.array([stem for group in stems for stem in group], dtype=np.uint64)
    starts = np.cumsum([0, *map(len, stems[:-1])])
    known = glossary.word[flat]
    rarity = 0.01 - glossary.word.commonness(known)
    ordered = np.sort(document.stems)
    count = np.searchsorted(ordered, flat, side="right") - np.searchsorted(ordered, flat)
    in_head = np.isin(flat, document.stems_in((document.zone <= Zone.ABSTRACT) | (document.zone == Zone.TRANSLATION)))
    present = count > 0
    traits = np.column_stack(
        [
            present,
            in_head,
            np.log1p(count),
            rarity,
            known.rate,
            rarity * present,
            rarity * ~present,
            rarity * np.log1p(count),
        ]
    )
    weighted = np.add.reduceat(traits * rarity[:, None], starts) / np.add.reduceat(rarity, starts)[:, None]
    last = np.append(starts[1:], len(flat)) - 1
    return np.column_stack(
        [np.minimum.reduceat(traits, starts), np.maximum.reduceat(traits, starts), weighted, traits[last, :5]]
    )


def _form(name: str, profile: Profile, roots: set[str]) -> list[float]:
    document = profile.document
    plain = words(name)
    initials = "".join(word[0] for word in plain).upper()
    return [
        min(len(plain), 5),
        np.log(len(name)),
        name.isupper() and len(tokenise(name)) == 1 and len(name) < 7,
        is_cyrillic(name) != (document.prose.language == "ru"),
        sum(word[:_ROOT_LETTERS] in roots for word in plain) / len(plain),
        is_acronym(name) and any(is_acronym_of(name, phrase) for phrase in profile.phrases),
        len(plain) > 1 and any(form in document.uses_in_sentence for form in (initials, initials + "s")),
    ]
