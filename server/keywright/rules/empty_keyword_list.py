from collections.abc import Iterator

from keywright.rules.fixes import additions, suggested_for
from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import advice


def find(evidence: Evidence) -> Iterator[Finding]:
    if evidence.settings.min_keywords:
        return  # keyword-count says the same, and how many are wanted.
    for keyword_list in evidence.manuscript.keyword_lists:
        if keyword_list.printed and not keyword_list.keywords:
            phrases = suggested_for(evidence, keyword_list)
            yield RULE.at(
                keyword_list.span,
                "The keyword list is empty.",
                details=advice(phrases),
                fixes=additions(evidence.manuscript, keyword_list, phrases),
            )


RULE = Rule(
    name="empty-keyword-list",
    severity="warning",
    summary="A keyword list has nothing in it.",
    explanation=r"""
Most classes print the label "Keywords" even when nothing follows it. Fill the list, or delete it if the venue
wants none. Empty PDF metadata, such as `pdfkeywords={}`, prints nothing and is not reported.

```diff
-\keywords{}
+\keywords{dependency parsing, treebanks}
```
""",
    find=find,
)
