from collections.abc import Iterator
from typing import TYPE_CHECKING

from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import quoted

if TYPE_CHECKING:
    from keywright.related import NearCopy

_SENTENCES_SHOWN = 3


def find(evidence: Evidence) -> Iterator[Finding]:
    for copy in evidence.near_copies:
        paper = copy.paper
        byline = f" ({paper.byline})" if paper.byline else ""
        shared = ", which shares an author with this manuscript" if copy.by_own_author else ""
        yield RULE.at(
            copy.abstract.span,
            f"The abstract is very close to that of {quoted(paper.title)}{byline}{shared}.",
            sure=not copy.by_own_author,
            subject=paper.id,
            details=_comparison(copy),
        )


def _comparison(copy: "NearCopy") -> Iterator[str]:
    for pair in copy.sentences[:_SENTENCES_SHOWN]:
        yield f"Here:  {quoted(pair.ours)}"
        yield f"There: {quoted(pair.theirs)}"
    if copy.paper.url:
        yield copy.paper.url


RULE = Rule(
    name="similar-abstract",
    severity="warning",
    summary="The abstract is a near-copy of one in a library.",
    explanation="""
Venues screen submissions for overlap, and it is better to learn of it first. The finding shows the closest sentences
side by side and links to the paper. It says that two texts are alike, not why: the paper may be an earlier version
of yours. Where it shares an author with the manuscript, as the papers of a thesis do, the finding is `info`.

A paper with the manuscript's own title is taken to be the manuscript, unless both name authors and share none. Only
installed libraries are searched, and no text leaves the machine. A dismissal names one paper, by its id:

```latex
% keywright: ignore similar-abstract P19-1001
```
""",
    find=find,
)
