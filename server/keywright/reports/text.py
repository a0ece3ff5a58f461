"""Findings for a person at a terminal: the reason, the source line with the place marked, and what to try."""

import unicodedata
from collections.abc import Sequence

from click import style

from keywright.reports.outcome import Outcome, Place, placed_findings
from keywright.reports.plain import printable
from keywright.rules import Finding

COLOURS = {"error": "red", "warning": "yellow", "info": "cyan"}

_WIDTH = 100
_LEAD_IN = 30


def render(outcomes: Sequence[Outcome]) -> str:
    return "\n".join(_block(finding, place) for finding, place in placed_findings(outcomes))


def display_width(text: str) -> int:
    """In terminal cells: two for a Chinese character, none for a combining accent."""
    return sum(
        0 if unicodedata.combining(letter) else 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
    )


def _block(finding: Finding, place: Place) -> str:
    colour = COLOURS[finding.severity]
    where = style(f"{printable(place.file)}:{place.line}:{place.column}:", bold=True)
    severity = style(f"{finding.severity}:", fg=colour, bold=True)
    lines = [f"{where} {severity} {printable(finding.message)} {style(f'[{finding.rule}]', dim=True)}"]
    if finding.span.end > finding.span.start:
        before, marked, after = _excerpt(place)
        marks = " " * display_width(before) + style("^" * max(display_width(marked), 1), fg=colour, bold=True)
        lines += [_margin(place.line, "|") + before + marked + after, _margin("", "|") + marks]
    lines += [_margin("", "=") + printable(detail) for detail in finding.details]
    return "\n".join(lines) + "\n"


def _margin(line: int | str, sign: str) -> str:
    return style(f"{line:>5} {sign} ", dim=True)


def _excerpt(place: Place) -> tuple[str, str, str]:
    """The first line of a place, cut to fit a terminal: what is before it, in it and after it."""
    line = printable(place.source_line).rstrip()
    start = place.column - 1
    end = place.end_column - 1 if place.end_line == place.line else len(line)
    before, marked, after = line[:start].lstrip(), line[start:end], line[end:]
    if len(before + marked) > _WIDTH and len(before) > _LEAD_IN:
        before = "…" + before[-_LEAD_IN:]
    room = _WIDTH - len(before)
    if len(marked + after) > room:
        marked, after = marked[:room], after[: max(room - len(marked), 0)] + "…"
    return before, marked, after
