"""What became of each manuscript, and where its findings are by line and column."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from keywright.check import Report
from keywright.manuscript import LineIndex, Manuscript, Span
from keywright.reports.plain import shown_path
from keywright.rules import Finding
from keywright.rules.wording import counted

if TYPE_CHECKING:
    from keywright.related import Related

_line_index = lru_cache(maxsize=16)(LineIndex)


@dataclass(frozen=True)
class Place:
    """Lines and columns start at 1 and count code points; the end is exclusive."""

    file: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    source_line: str = ""


def place_of(span: Span, manuscript: Manuscript) -> Place:
    index = _line_index(manuscript.sources[span.file].text)
    (line, column), (end_line, end_column) = index.position(span.start), index.position(span.end)
    return Place(shown_path(span.file), line + 1, column + 1, end_line + 1, end_column + 1, index.line(line))


@dataclass(frozen=True)
class Outcome:
    root: Path
    findings: tuple[Finding, ...]
    report: Report | None = None
    """None for a manuscript that couldn't be read."""
    related: "Related | None" = None
    """None where no library was searched."""

    @classmethod
    def of(cls, report: Report, related: "Related | None" = None) -> "Outcome":
        return cls(report.manuscript.root, _without_hints(report.findings), report, related)

    @property
    def dismissed(self) -> tuple[Finding, ...]:
        return _without_hints(self.report.dismissed) if self.report else ()

    def place(self, finding: Finding) -> Place:
        return place_of(finding.span, self.report.manuscript) if self.report else Place(shown_path(self.root))


def placed_findings(outcomes: Sequence[Outcome]) -> list[tuple[Finding, Place]]:
    """Each finding once, though two roots may share the file that it is in."""
    placed: dict[object, tuple[Finding, Place]] = {}
    for outcome in outcomes:
        for finding in outcome.findings:
            key = (finding.rule, finding.severity, finding.span, finding.subject)
            placed.setdefault(key, (finding, outcome.place(finding)))
    return list(placed.values())


def tally(findings: Iterable[Finding]) -> str:
    """Such as "1 warning, 2 notes"."""
    counts = Counter(finding.severity for finding in findings)
    parts = ((counts["error"], "error"), (counts["warning"], "warning"), (counts["info"], "note"))
    return ", ".join(counted(number, noun) for number, noun in parts if number) or "no findings"


def summary(outcomes: Sequence[Outcome]) -> str:
    found = tally(finding for finding, _ in placed_findings(outcomes))
    dismissed = sum(len(outcome.dismissed) for outcome in outcomes)
    silenced = f" ({dismissed} dismissed)" if dismissed else ""
    return f"Checked {counted(len(outcomes), 'manuscript')}: {found}{silenced}."


def _without_hints(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(finding for finding in findings if finding.severity != "hint")
