"""The one check, behind the editor and the command line alike. It opens no manuscript and prints nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from keywright.errors import KeywrightError
from keywright.manuscript import Keyword, Manuscript
from keywright.rules import RULES, Evidence, Finding, unreadable_manuscript
from keywright.rules.fixes import dismissal
from keywright.scoring import Assessment
from keywright.scoring.scorer import Scorer
from keywright.settings import Settings

if TYPE_CHECKING:
    from keywright.related import Finder


@dataclass(frozen=True)
class Report:
    manuscript: Manuscript
    assessment: Assessment
    findings: tuple[Finding, ...]
    dismissed: tuple[Finding, ...]
    """What the manuscript's comments silence."""

    def findings_on(self, keyword: Keyword) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.keyword == keyword)


def check(
    manuscript: Manuscript, settings: Settings, scorer: Scorer, finder: "Finder | None" = None, *, top: int = 10
) -> Report:
    """Judge a manuscript and suggest `top` keywords. Without a finder, no library is searched."""
    assessment = scorer.assess(manuscript, settings, top=top)
    near_copies = finder.near_copies(manuscript, settings) if finder and wants_libraries(settings) else ()
    return apply_rules(Evidence(manuscript, settings, assessment, near_copies))


def wants_libraries(settings: Settings) -> bool:
    return settings.rules.get("similar-abstract") != "off"


def apply_rules(evidence: Evidence) -> Report:
    manuscript = evidence.manuscript
    found = _graded((finding for rule in RULES.values() for finding in rule.find(evidence)), evidence.settings)
    standing: list[Finding] = []
    dismissed: list[Finding] = []
    for finding in found:
        (dismissed if manuscript.is_dismissed(finding.rule, finding.subject) else standing).append(finding)
    findings = tuple(_dismissible(manuscript, finding) for finding in _arranged(manuscript, standing))
    return Report(manuscript, evidence.assessment, findings, _arranged(manuscript, dismissed))


def refusal(root: Path, error: KeywrightError, settings: Settings) -> tuple[Finding, ...]:
    """The findings of a manuscript that couldn't be read."""
    return tuple(_graded([unreadable_manuscript.finding(root, error)], settings))


def _graded(findings: Iterable[Finding], settings: Settings) -> Iterator[Finding]:
    """Apply the settings' severities. What a rule is unsure of stays `info`."""
    for finding in findings:
        usual = RULES[finding.rule].severity
        level = settings.rules.get(finding.rule, usual)
        if level != "off":
            yield replace(finding, severity=level) if finding.severity == usual else finding


def _arranged(manuscript: Manuscript, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """In source order, with one finding a keyword: the first that fails a build, else the first."""
    kept: dict[Keyword | Finding, Finding] = {}
    for finding in sorted(findings, key=lambda finding: not finding.fails):
        kept.setdefault(finding.keyword or finding, finding)
    files = {file: number for number, file in enumerate(manuscript.sources)}
    return tuple(sorted(kept.values(), key=lambda finding: (files[finding.span.file], finding.span.start)))


def _dismissible(manuscript: Manuscript, finding: Finding) -> Finding:
    fix = dismissal(manuscript, finding)
    return replace(finding, fixes=(*finding.fixes, fix)) if fix.edits else finding
