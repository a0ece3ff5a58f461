"""Examples for the judge: the authors' own keywords, absent ones too, beside bad ones that we plant."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from keywright.phrases.prose import Zone
from keywright.phrases.spelling import spell
from keywright.scoring.evidence import find_mentions
from keywright.scoring.model import Kind
from keywright.training.keywords.cases import Case
from keywright.training.keywords.corpus import Paper

_NEIGHBOURS = 3
_STRANGERS = 2
_GENERICS = 2
_TRIES = 5
_PASSING_MENTIONS = 2
_LEAST_EXAMPLES = 60_000
"""A small corpus gets more planted keywords for each paper, each of which counts for less."""

# Generic is what many papers say and almost none lists.
_GENERIC_SHARE = {"head": 0.004, "body": 0.06}
_GENERIC_RATE = 0.012


class Planter:
    """Borrows keywords only within a fold, so that the glossary knows a planted one no better than a true one."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._random = Random(0)
        self._repeats = min(max(_LEAST_EXAMPLES // (len(cases) * (_NEIGHBOURS + _STRANGERS + _GENERICS)), 1), 4)
        self._papers: defaultdict[int, defaultdict[str, list[Paper]]] = defaultdict(lambda: defaultdict(list))
        for case in cases:
            self._papers[case.fold][case.paper.corpus].append(case.paper)

    def examples(self, case: Case) -> Iterator[tuple[str, Kind, float]]:
        """Keywords with their kinds and weights."""
        paper, corpora = case.paper, self._papers[case.fold]
        for keyword in (*paper.own_keywords, *paper.english_keywords):
            yield keyword, Kind.OWN, 1
        others = [papers for papers in corpora.values() if papers[0].field != paper.field] or [corpora[paper.corpus]]
        pools = ([corpora[paper.corpus]] * _NEIGHBOURS + [self._random.choice(others)] * _STRANGERS) * self._repeats
        for english in {False, bool(paper.english_keywords)}:
            for pool in pools:
                if borrowed := self._borrow(pool, case, english):
                    yield borrowed, Kind.UNRELATED, 1 / self._repeats
        for keyword in self._generic(case):
            yield keyword, Kind.GENERIC, 1 / self._repeats

    def _borrow(self, pool: Sequence[Paper], case: Case, english: bool) -> str | None:
        """Another paper's keyword that this one mentions at most in passing."""
        document = case.candidates.document
        own = {keyword.lower() for keyword in (*case.paper.keywords, *case.paper.english_keywords)}
        for lender in self._random.choices(pool, k=_TRIES):
            if keywords := lender.english_keywords if english else lender.own_keywords:
                keyword = self._random.choice(keywords)
                zones = document.zone[find_mentions(keyword, document)]
                if keyword.lower() not in own and len(zones) <= _PASSING_MENTIONS and (zones == Zone.BODY).all():
                    return keyword
        return None

    def _generic(self, case: Case) -> list[str]:
        candidates, keys = case.candidates, case.candidates.keys
        head, body = case.glossary.head, case.glossary.body
        in_heads, in_bodies = head[keys], body[keys]
        commonness = np.maximum(
            in_heads.seen / max(head.papers, 1) / _GENERIC_SHARE["head"] * (in_heads.seen >= 20),
            in_bodies.seen / max(body.papers, 1) / _GENERIC_SHARE["body"] * (in_bodies.seen >= 20),
        )
        unlisted = in_heads.chosen + in_bodies.chosen <= _GENERIC_RATE * (in_heads.seen + in_bodies.seen / 4)
        as_tagged = candidates.total(candidates.fits) > candidates.count / 2
        generic = np.flatnonzero((commonness >= 1) & unlisted & as_tagged & ~np.isin(keys, case.paper.gold))
        if not len(generic):
            return []
        chosen = self._random.choices(generic.tolist(), commonness[generic].tolist(), k=_GENERICS * self._repeats)
        return [text for phrase in chosen if (text := spell(candidates, phrase))]
