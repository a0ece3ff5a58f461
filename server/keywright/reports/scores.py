"""A manuscript's keywords with their scores, and new ones to consider, for a person at a terminal."""

from collections.abc import Iterator

from click import style

from keywright.check import Report
from keywright.reports.plain import printable, shown_path
from keywright.reports.remarks import remark
from keywright.reports.text import COLOURS, display_width
from keywright.scoring import Verdict

_WIDEST_COLUMN = 44


def render(report: Report) -> str:
    return "\n".join(_lines(report))


def _lines(report: Report) -> Iterator[str]:
    manuscript, assessment = report.manuscript, report.assessment
    title = f": {manuscript.title.text}" if manuscript.title else ""
    yield style(printable(shown_path(manuscript.root) + title), bold=True)
    yield "\nKeywords" if assessment.verdicts else "\nNo keywords are declared."
    column = min(max((display_width(each.text) for each in manuscript.keywords), default=0), _WIDEST_COLUMN)
    for verdict in assessment.verdicts:
        text = printable(verdict.keyword.text)
        yield f"  {_score(verdict.score)}  {text}{' ' * (column - display_width(text))}  {_remark(report, verdict)}"
    if assessment.suggestions:
        yield "\nSuggestions"
        yield from (f"  {_score(each.score)}  {printable(each.text)}" for each in assessment.suggestions)


def _score(score: float | None) -> str:
    return "   –" if score is None else f"{score:.2f}"


def _remark(report: Report, verdict: Verdict) -> str:
    state, text = remark(report, verdict)
    if state in COLOURS:
        return f"{style(f'{state}:', fg=COLOURS[state], bold=True)} {printable(text)}"
    return style(printable(f"kept: {text}" if state == "dismissed" else text), dim=True)
