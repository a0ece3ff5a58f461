"""Findings as the workflow commands that GitHub Actions shows as annotations."""

from collections.abc import Sequence

from keywright.reports.checkout import path_in_checkout
from keywright.reports.outcome import Outcome, Place, placed_findings
from keywright.reports.plain import printable
from keywright.rules import Finding

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(outcomes: Sequence[Outcome]) -> str:
    return "\n".join(_command(finding, place) for finding, place in placed_findings(outcomes))


def _command(finding: Finding, place: Place) -> str:
    file = path_in_checkout(finding.span.file)
    properties = {"title": f"keywright: {finding.rule}", "file": file, "line": place.line, "endLine": place.end_line}
    if place.line == place.end_line:  # GitHub takes columns only within one line.
        properties |= {"col": place.column, "endColumn": place.end_column}
    listed = ",".join(
        f"{key}={printable(str(value)).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items()
    )
    # A step gets ten annotations of each level. The rest reach only the log, which shows nothing but the message.
    message = "\n".join(map(printable, [f"{file}:{place.line}: {finding.message}", *finding.details]))
    return f"::{_COMMANDS[finding.severity]} {listed}::{message.translate(_MESSAGE_ESCAPES)}"
