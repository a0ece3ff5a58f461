from collections.abc import Iterator

from keywright.manuscript import Manuscript, Span
from keywright.rules.fixes import new_list
from keywright.rules.model import Evidence, Finding, Rule


def find(evidence: Evidence) -> Iterator[Finding]:
    manuscript, settings = evidence.manuscript, evidence.settings
    left_to_keyword_count = settings.min_keywords or settings.max_keywords == 0
    if not left_to_keyword_count and not any(each.printed or each.keywords for each in manuscript.keyword_lists):
        yield RULE.at(heading(manuscript), "The manuscript has no keywords.", fixes=[new_list(evidence)])


def heading(manuscript: Manuscript) -> Span:
    """Where to show a finding about something that is absent: on the title, else at the very start."""
    return manuscript.title.span if manuscript.title else Span(manuscript.root, 0, 0)


RULE = Rule(
    name="no-keywords",
    severity="hint",
    summary="The manuscript has no keyword list.",
    explanation="""
Many venues, ACL among them, print no keywords, so this is only a hint on the title in the editor, and `keywright
check` leaves it out. Its action inserts the best suggestions in a form that the document class compiles, or as PDF
metadata where the venue prints none. To require a list in CI, give this rule a severity or set `min-keywords`.
""",
    find=find,
)
