from collections.abc import Iterator

from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import counted, listed

_NAMED = 5


def find(evidence: Evidence) -> Iterator[Finding]:
    if missing := evidence.manuscript.missing_chapters:
        names = list(dict.fromkeys(chapter.text for chapter in missing))
        which = f"{', among them' if len(names) > _NAMED else ':'} {listed(names[:_NAMED], 'and')}"
        yield RULE.at(missing[0].span, f"The manuscript was read without {counted(len(names), 'missing file')}{which}.")


RULE = Rule(
    name="missing-chapters",
    severity="info",
    summary="The manuscript includes files that can't be found.",
    explanation="""
Keywords are judged against the text that could be read, so one that only a missing chapter is about may look weak.
If the chapters are generated, build them before the check. Files outside the project are never read, and count as
missing. A missing figure is no chapter, and a `.md` file stands in for a `.tex` file of the same name.
""",
    find=find,
)
