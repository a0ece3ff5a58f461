"""One self-contained page for a supervisor: an overview, then each manuscript. It loads nothing and runs no script."""

from collections.abc import Sequence
from datetime import date

from keywright import __version__
from keywright.reports.chart import Chart
from keywright.reports.outcome import Outcome, summary, tally
from keywright.reports.plain import printable, shown_path
from keywright.reports.remarks import remark
from keywright.rules import Finding


def render(outcomes: Sequence[Outcome]) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Too slow to import for the other formats.

    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(name=_name, path=lambda path: printable(shown_path(path)), tally=tally, worst=_worst)
    pages.globals.update(Chart=Chart, remark=remark, version=__version__)
    return pages.get_template("report.html").render(outcomes=outcomes, summary=summary(outcomes), today=date.today())


def _name(outcome: Outcome) -> str:
    title = outcome.report and outcome.report.manuscript.title
    return printable(title.text if title else outcome.root.name)


def _worst(findings: Sequence[Finding]) -> str:
    severities = {finding.severity for finding in findings}
    return next((severity for severity in ("error", "warning", "info") if severity in severities), "good")
