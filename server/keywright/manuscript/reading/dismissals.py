"""Comments that silence findings: `keywright: keep PHRASE` and `keywright: ignore RULE [SUBJECT]`."""

import re

from keywright.manuscript.model import Dismissal, Span

_DIRECTIVE = re.compile(
    r"keywright ?: ?(?:keep (?P<kept>.+)|ignore (?P<rule>[\w-]+)(?: (?P<subject>.+))?)", re.IGNORECASE
)


def read_dismissal(comment: str, span: Span) -> Dismissal | None:
    """`comment` is without the marks that make it one."""
    found = _DIRECTIVE.fullmatch(" ".join(comment.split()))
    if found is None:
        return None
    return Dismissal(found["rule"] and found["rule"].lower(), found["kept"] or found["subject"] or "", span)
