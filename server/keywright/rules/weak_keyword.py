from collections.abc import Iterator

from keywright.rules.fixes import OFFERED, removal, replacements
from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import advice, quoted
from keywright.scoring import Standing


def find(evidence: Evidence) -> Iterator[Finding]:
    manuscript = evidence.manuscript
    for verdict in evidence.assessment.verdicts:
        if verdict.standing in (Standing.WEAK, Standing.DOUBTFUL):
            keyword, better = verdict.keyword, verdict.replacements[:OFFERED]
            sure = verdict.standing is Standing.WEAK
            yield RULE.at(
                keyword,
                f"{quoted(keyword.text)} {'is' if sure else 'may be'} a weak keyword: {verdict.reason}.",
                sure=sure,
                details=advice(better),
                fixes=[*replacements(manuscript, keyword, better), removal(manuscript, keyword)],
            )


RULE = Rule(
    name="weak-keyword",
    severity="warning",
    summary="A keyword says little about this manuscript.",
    explanation=r"""
Indexes and editors match a manuscript to its readers and reviewers by its keywords. One that is off the topic
brings the wrong readers, and one that fits any paper brings none.

A model scores each keyword by how it is mentioned and by how near its meaning is to each part of the text, so a
keyword that the text never spells out can still be good. The message gives the reason for a low score. It is a
warning where the model is confident and `info` where it is not; the setting `strictness` moves both lines.

```diff
-\keywords{dependency parsing, treebanks, results}
+\keywords{dependency parsing, treebanks, cross-lingual transfer}
```
""",
    find=find,
)
