from collections.abc import Iterator

from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import counted, listed

_NAMED = 5


def find(evidence: Evidence) -> Iterator[Finding]:
    if missing := evidence.manuscript.missing_chapters:
        names = list(dict.fromkeys(chapter.text for chapter in missing))
        among = ", among them" if len(names) > _NAMED else ":"
        lacking = f"{counted(len(names), 'included file')} can't be found{among} {listed(names[:_NAMED], 'and')}"
        yield RULE.at(missing[0].span, f"{lacking}. The rest was checked.")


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
