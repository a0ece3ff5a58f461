from collections.abc import Iterator

from keywright.rules.fixes import OFFERED, removal, replacements
from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import advice, quoted


def find(evidence: Evidence) -> Iterator[Finding]:
    manuscript = evidence.manuscript
    for verdict in evidence.assessment.verdicts:
        if verdict.outside_vocabulary:
            keyword, allowed = verdict.keyword, verdict.replacements[:OFFERED]
            yield RULE.at(
                keyword,
                f"{quoted(keyword.text)} is not in the journal's vocabulary.",
                details=advice(allowed),
                fixes=[*replacements(manuscript, keyword, allowed), removal(manuscript, keyword)],
            )


RULE = Rule(
    name="outside-vocabulary",
    severity="warning",
    summary="A keyword is not among the terms that the journal accepts.",
    explanation=r"""
Many journals in astronomy, geophysics and medicine take keywords only from their own list. This rule runs when the
setting `vocabulary` names that list, and offers the nearest terms in it.

```diff
-\keywords{stellar winds --- dust, extinction}
+\keywords{stars: winds, outflows --- dust, extinction}
```
""",
    find=find,
)
