"""The rules: one file each, with its logic, its messages and its explanation."""

from keywright.rules import (
    duplicate_keyword,
    empty_keyword_list,
    filler_keyword,
    keyword_count,
    keyword_typo,
    missing_chapters,
    no_keywords,
    not_judged,
    outside_vocabulary,
    similar_abstract,
    unreadable_manuscript,
    weak_keyword,
)
from keywright.rules.model import Evidence, Finding, Fix, Rule, Severity

# A keyword gets one finding, from the first rule that has one: a cause comes before its symptoms.
RULES = {
    rule.name: rule
    for rule in (
        filler_keyword.RULE,
        duplicate_keyword.RULE,
        outside_vocabulary.RULE,
        keyword_typo.RULE,
        weak_keyword.RULE,
        empty_keyword_list.RULE,
        keyword_count.RULE,
        no_keywords.RULE,
        not_judged.RULE,
        similar_abstract.RULE,
        missing_chapters.RULE,
        unreadable_manuscript.RULE,
    )
}

__all__ = ["RULES", "Evidence", "Finding", "Fix", "Rule", "Severity"]
