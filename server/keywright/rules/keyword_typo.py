from collections.abc import Iterator

from keywright.rules.fixes import replacements
from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import quoted


def find(evidence: Evidence) -> Iterator[Finding]:
    for verdict in evidence.assessment.verdicts:
        if verdict.near_miss:
            yield RULE.at(
                verdict.keyword,
                f"{quoted(verdict.keyword.text)} looks like a typo: the text has {quoted(verdict.near_miss)}.",
                fixes=replacements(evidence.manuscript, verdict.keyword, [verdict.near_miss]),
            )


RULE = Rule(
    name="keyword-typo",
    severity="warning",
    summary="A keyword is nearly, but not quite, a phrase of the text.",
    explanation=r"""
No search finds a misspelt keyword, and spelling checkers often skip the preamble and the front matter. This rule
needs no dictionary: it compares a keyword that the text never uses with the phrases that the text does use.

```diff
-\keywords{dependancy parsing, treebanks}
+\keywords{dependency parsing, treebanks}
```
""",
    find=find,
)
