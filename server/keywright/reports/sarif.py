"""Findings as a SARIF 2.1.0 log."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from keywright import __version__
from keywright.reports.checkout import path_in_checkout
from keywright.reports.outcome import Outcome, Place, placed_findings
from keywright.reports.plain import as_json
from keywright.reports.records import Record
from keywright.rules import RULES, Finding, Rule

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note", "hint": "none"}


def render(outcomes: Sequence[Outcome]) -> str:
    run = {
        "tool": {"driver": {"name": "keywright", "version": __version__, "rules": list(map(_rule, RULES.values()))}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, place) for finding, place in placed_findings(outcomes)],
    }
    return as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> Record:
    explanation = rule.explanation.strip()
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": _literal(" ".join(explanation.partition("\n\n")[0].split()))},
        "help": {"text": _literal(explanation), "markdown": explanation},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, place: Place) -> Record:
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "level": _LEVELS[finding.severity],
        "message": {"text": _literal(finding.full_message)},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(finding.span.file)}, "region": region}}],
    }


def _literal(text: str) -> str:
    """SARIF reads {0} as a placeholder (section 3.11.5), and [text](target) as a link (3.11.6)."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", text))


def _uri(file: Path) -> str:
    path = path_in_checkout(file)
    return file.as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))
