"""What to say beside a keyword in a table of scores."""

from typing import Literal, NamedTuple

from keywright.check import Report
from keywright.rules import Severity
from keywright.scoring import Standing, Verdict


class Remark(NamedTuple):
    state: Severity | Literal["good", "dismissed", "unjudged"]
    text: str


def remark(report: Report, verdict: Verdict) -> Remark:
    """The reason for the score, unless the keyword has a fault that the score knows nothing of."""
    for finding in (*report.findings, *report.dismissed):
        if finding.keyword == verdict.keyword:
            text = verdict.reason if finding.rule == "weak-keyword" else finding.message
            return Remark("dismissed" if finding in report.dismissed else finding.severity, text)
    return Remark("unjudged" if verdict.standing is Standing.UNJUDGED else "good", verdict.reason)
