"""Counting a corpus into glossaries, such that no paper's features have seen its own keywords."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from keywright.phrases.candidates import Candidates
from keywright.phrases.keys import Keys, phrase_key, tokenise
from keywright.phrases.prose import Zone
from keywright.phrases.word import phrase_stems
from keywright.scoring.glossary import Glossary, Tally
from keywright.training.keywords.corpus import Paper

FOLDS = 4
_LEAST_SEEN = 3


class Glossaries:
    def __init__(self, counted: Iterable[tuple[Paper, int, Candidates]]) -> None:
        """Takes each paper with its fold and its candidates."""
        groups: defaultdict[tuple[str, int], list[Glossary]] = defaultdict(list)
        for paper, fold, candidates in counted:
            groups[paper.field, fold].append(_count(paper, candidates))
        self._parts = {group: Glossary.sum(parts) for group, parts in groups.items()}
        self.without_fold = cache(lambda fold: self._merge(lambda _, other: other != fold))
        self.without_field = cache(lambda field: self._merge(lambda other, _: other != field))

    def whole(self) -> Glossary:
        return self._merge(lambda field, fold: True)

    def _merge(self, wanted: Callable[[str, int], bool]) -> Glossary:
        total = Glossary.sum(part for group, part in self._parts.items() if wanted(*group))
        return Glossary(*(tally.pruned(_LEAST_SEEN) for tally in total))


def _count(paper: Paper, candidates: Candidates) -> Glossary:
    document, mentions = candidates.document, candidates.mentions
    language, token_keys = paper.prose.language, document.token_keys
    is_gold = np.isin(candidates.keys, paper.gold)
    in_head = candidates.total(document.zone[mentions.start] <= Zone.ABSTRACT) > 0
    in_body = np.full(len(candidates), document.body_words > 0)
    vocabulary = np.unique(token_keys[document.is_word])
    tokens = [token for keyword in paper.keywords for token in tokenise(keyword)]
    gold_words = np.array([phrase_key(phrase_stems(token, language)) for token in tokens], dtype=np.uint64)
    gold_mention = is_gold[candidates.phrase]
    # In a full text, the mentions of a few frequent phrases would drown those of all abstracts.
    in_opening = candidates.fits & (document.zone[mentions.start] <= Zone.ABSTRACT)

    def by_paper(keys: Keys) -> Tally:
        distinct = np.unique(keys[candidates.fits])
        return Tally.of_paper(distinct, np.isin(distinct, keys[gold_mention]))

    def by_mention(keys: Keys) -> Tally:
        return Tally.of_paper(keys[in_opening], gold_mention[in_opening])

    return Glossary(
        head=Tally.of_paper(candidates.keys[in_head], is_gold[in_head]),
        body=Tally.of_paper(candidates.keys[in_body], is_gold[in_body]),
        listed=Tally.of_paper(paper.gold, np.ones(len(paper.gold), dtype=bool)),
        word=Tally.of_paper(vocabulary, np.isin(vocabulary, gold_words)),
        opener=by_paper(token_keys[mentions.start]),
        closer=by_paper(token_keys[mentions.end - 1]),
        before=by_mention(token_keys[mentions.start - 1]),
        after=by_mention(token_keys[mentions.end]),
        pattern=by_mention(mentions.pattern.astype(np.uint64)),
    )
