"""What a rule looks at, and what it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from keywright.manuscript import Edit, Keyword, Manuscript, Span
from keywright.scoring import Assessment
from keywright.settings import RuleName, Settings

if TYPE_CHECKING:
    from keywright.related import NearCopy

Severity = Literal["error", "warning", "info", "hint"]
"""An error or a warning fails a build. Only editors show a hint."""


@dataclass(frozen=True)
class Fix:
    title: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Finding:
    rule: RuleName
    severity: Severity
    span: Span
    message: str
    """One line of plain text."""
    subject: str = ""
    """What a comment names to dismiss this finding and no other."""
    keyword: Keyword | None = None
    details: tuple[str, ...] = ()
    """Further lines: what to write instead, or the evidence."""
    fixes: tuple[Fix, ...] = ()
    """Best first."""

    @property
    def fails(self) -> bool:
        return self.severity in ("error", "warning")

    @property
    def full_message(self) -> str:
        return "\n".join([self.message, *self.details])


@dataclass(frozen=True)
class Evidence:
    manuscript: Manuscript
    settings: Settings
    assessment: Assessment
    near_copies: tuple["NearCopy", ...] = ()


@dataclass(frozen=True)
class Rule:
    name: RuleName
    severity: Severity
    """That of a finding that the rule is sure of, unless the settings choose another. The rest are `info`."""
    summary: str
    explanation: str
    """Markdown, for the page of rules."""
    find: Callable[[Evidence], Iterable[Finding]]

    def at(
        self,
        place: Keyword | Span,
        message: str,
        *,
        sure: bool = True,
        subject: str = "",
        details: Iterable[str] = (),
        fixes: Iterable[Fix] = (),
    ) -> Finding:
        """A finding of this rule. Fixes with no safe edit are left out."""
        keyword, span = (place, place.span) if isinstance(place, Keyword) else (None, place)
        return Finding(
            rule=self.name,
            severity=self.severity if sure else "info",
            span=span,
            message=message,
            subject=keyword.text if keyword else subject,
            keyword=keyword,
            details=tuple(details),
            fixes=tuple(fix for fix in fixes if fix.edits),
        )
