from collections.abc import Iterator

from keywright.manuscript import KeywordList
from keywright.rules.fixes import OFFERED, additions, new_list, removal, suggested_for
from keywright.rules.model import Evidence, Finding, Fix, Rule
from keywright.rules.no_keywords import heading
from keywright.rules.wording import advice, counted


def find(evidence: Evidence) -> Iterator[Finding]:
    manuscript = evidence.manuscript
    least, most = evidence.settings.min_keywords or 0, evidence.settings.max_keywords
    if least and not manuscript.keyword_lists:
        message = f"The manuscript has no keywords, and the venue wants at least {least}."
        yield RULE.at(heading(manuscript), message, fixes=[new_list(evidence)])
    for keyword_list in manuscript.keyword_lists:
        count = len(keyword_list.keywords)
        has = f"The list has {counted(count, 'keyword')}, and the venue wants"
        if count < least:
            phrases = suggested_for(evidence, keyword_list)
            fixes = additions(manuscript, keyword_list, phrases)
            yield RULE.at(keyword_list.span, f"{has} at least {least}.", details=advice(phrases), fixes=fixes)
        elif most is not None and count > most:
            yield RULE.at(keyword_list.span, f"{has} at most {most}.", fixes=_removals(evidence, keyword_list))


def _removals(evidence: Evidence, keyword_list: KeywordList) -> list[Fix]:
    """The lowest score first."""
    scores = {verdict.keyword: verdict.score or 0 for verdict in evidence.assessment.verdicts}
    weakest = sorted(keyword_list.keywords, key=scores.__getitem__)[:OFFERED]
    return [removal(evidence.manuscript, keyword) for keyword in weakest]


RULE = Rule(
    name="keyword-count",
    severity="warning",
    summary="A list has fewer or more keywords than the venue wants.",
    explanation="""
This rule runs when `min-keywords` or `max-keywords` is set. Each list of a bilingual manuscript is counted on its
own. With `min-keywords`, a manuscript that has no list fails too.

```toml
min-keywords = 3
max-keywords = 6
```
""",
    find=find,
)
