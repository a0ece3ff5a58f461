"""The JSON that scripts rely on. Fields may be added, but never renamed or removed."""

from collections.abc import Sequence

from keywright.check import Report
from keywright.reports.outcome import Outcome, place_of, placed_findings
from keywright.reports.plain import as_json, shown_path
from keywright.scoring import Verdict

Record = dict[str, object]

_DIGITS = 4


def render(outcomes: Sequence[Outcome]) -> str:
    return as_json(
        [
            {
                "rule": finding.rule,
                "severity": finding.severity,
                "message": finding.full_message,
                "file": place.file,
                "line": place.line,
                "column": place.column,
                "end_line": place.end_line,
                "end_column": place.end_column,
            }
            for finding, place in placed_findings(outcomes)
        ]
    )


def manuscript_record(report: Report) -> Record:
    manuscript, assessment = report.manuscript, report.assessment
    return {
        "root": shown_path(manuscript.root),
        "files": [shown_path(file) for file in manuscript.sources],
        "language": assessment.language,
        "title": manuscript.title.text if manuscript.title else None,
        "abstract": manuscript.abstracts[0].text if manuscript.abstracts else None,
        "keywords": [_keyword_record(report, verdict) for verdict in assessment.verdicts],
        "suggestions": [{"text": each.text, "score": round(each.score, _DIGITS)} for each in assessment.suggestions],
    }


def _keyword_record(report: Report, verdict: Verdict) -> Record:
    place = place_of(verdict.keyword.span, report.manuscript)
    weakness = next((each for each in report.findings_on(verdict.keyword) if each.rule == "weak-keyword"), None)
    return {
        "text": verdict.keyword.text,
        "file": place.file,
        "line": place.line,
        "column": place.column,
        "score": None if verdict.score is None else round(verdict.score, _DIGITS),
        "weak": weakness is not None,
        "severity": weakness.severity if weakness else None,
        "reason": verdict.reason,
        "mentions": verdict.mentions,
        "replacements": list(verdict.replacements),
    }
