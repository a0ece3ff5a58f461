"""Findings as the workflow commands that GitHub Actions shows as annotations."""

import os
from collections.abc import Sequence
from pathlib import Path

from keywright.reports.outcome import Outcome, Place, placed_findings
from keywright.reports.plain import printable
from keywright.rules import Finding

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def render(outcomes: Sequence[Outcome]) -> str:
    return "\n".join(_command(finding, place) for finding, place in placed_findings(outcomes))


def _command(finding: Finding, place: Place) -> str:
    file = _in_repository(finding.span.file) or place.file
    properties = {"title": f"keywright: {finding.rule}", "file": file, "line": place.line, "endLine": place.end_line}
    if place.line == place.end_line:  # GitHub takes columns only within one line.
        properties |= {"col": place.column, "endColumn": place.end_column}
    listed = ",".join(
        f"{key}={printable(str(value)).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items()
    )
    message = "\n".join(map(printable, [finding.message, *finding.details]))
    return f"::{_COMMANDS[finding.severity]} {listed}::{message.translate(_MESSAGE_ESCAPES)}"


def _in_repository(file: Path) -> str | None:
    """GitHub reads a path from the top of the checkout, whatever folder the step runs in."""
    top = Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()
    return file.relative_to(top).as_posix() if file.is_relative_to(top) else None
