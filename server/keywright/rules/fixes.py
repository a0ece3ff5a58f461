"""The manuscript's edits, with the titles that an editor's menu shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from keywright.manuscript import (
    Keyword,
    KeywordList,
    Manuscript,
    add_keyword,
    dismiss,
    insert_list,
    remove_keyword,
    replace_keyword,
)
from keywright.rules.model import Evidence, Finding, Fix
from keywright.rules.wording import quoted

OFFERED = 3
"""How many phrases a finding offers."""

_USUAL_LIST_LENGTH = 5
_MOST_REPLACEABLE = 100
"""A replacement studies its whole list, so offering them in a pasted index of terms would take seconds."""


def replacements(manuscript: Manuscript, keyword: Keyword, phrases: Iterable[str]) -> list[Fix]:
    if sum(len(each.keywords) for each in manuscript.keyword_lists) > _MOST_REPLACEABLE:
        return []
    return [Fix(f"Replace with {quoted(phrase)}", replace_keyword(manuscript, keyword, phrase)) for phrase in phrases]


def removal(manuscript: Manuscript, keyword: Keyword) -> Fix:
    return Fix(f"Remove {quoted(keyword.text)}", remove_keyword(manuscript, keyword))


def additions(manuscript: Manuscript, keyword_list: KeywordList, phrases: Iterable[str]) -> tuple[Fix, ...]:
    fixes = (Fix(f"Add {quoted(phrase)}", add_keyword(manuscript, keyword_list, phrase)) for phrase in phrases)
    return tuple(fix for fix in fixes if fix.edits)


def new_list(evidence: Evidence) -> Fix:
    """A list of the best suggestions, as long as the venue allows."""
    settings = evidence.settings
    length = max(settings.min_keywords or 0, min(settings.max_keywords or _USUAL_LIST_LENGTH, _USUAL_LIST_LENGTH))
    phrases = [suggestion.text for suggestion in evidence.assessment.suggestions[:length]]
    return Fix(f"Insert keywords: {', '.join(phrases)}", insert_list(evidence.manuscript, phrases) if phrases else ())


def dismissal(manuscript: Manuscript, finding: Finding) -> Fix:
    if finding.keyword:
        return Fix("Keep this keyword", dismiss(manuscript, finding.span, finding.rule, finding.subject))
    # Only the start, since a list of one keyword has the span of that keyword.
    start = replace(finding.span, end=finding.span.start)
    return Fix(f"Dismiss {finding.rule} in this manuscript", dismiss(manuscript, start, finding.rule, finding.subject))


def suggested_for(evidence: Evidence, keyword_list: KeywordList) -> Sequence[str]:
    """The best suggestions, if they suit this list."""
    assessment = evidence.assessment
    if not assessment.suggests_for(keyword_list):
        return []
    return [suggestion.text for suggestion in assessment.suggestions[:OFFERED]]
