"""`keywright keywords`"""

from pathlib import Path

import click

from keywright.cli.console import TerminalProgress, print_json, print_text
from keywright.cli.options import (
    MANUSCRIPT_PATH,
    config_option,
    device_option,
    examples,
    format_option,
    suppressions_option,
)
from keywright.errors import KeywrightError
from keywright.settings import DeviceChoice


@click.command(
    "keywords",
    epilog=examples("keywright keywords paper.tex", "keywright keywords --top 20 --format json theses"),
)
@click.argument("paths", nargs=-1, type=MANUSCRIPT_PATH)
@click.option(
    "--top", type=click.IntRange(min=0), default=10, show_default=True, metavar="N", help="How many to suggest."
)
@format_option("text", "json")
@config_option
@suppressions_option
@device_option
def command(
    paths: tuple[Path, ...],
    top: int,
    output_format: str,
    config: Path | None,
    no_suppressions: bool,
    device: DeviceChoice | None,
) -> None:
    """Score the declared keywords and suggest new ones."""
    from keywright.cli.checking import score_targets
    from keywright.cli.targets import find_targets
    from keywright.reports import records, scores

    targets = find_targets(paths, config)
    if no_suppressions:
        targets = [target.without_suppressions() for target in targets]
    results = score_targets(targets, device, TerminalProgress(), top=top)
    reports = [result for result in results if not isinstance(result, KeywrightError)]
    if output_format == "json":
        print_json([records.manuscript_record(report) for report in reports])
    else:
        print_text("\n\n".join(map(scores.render, reports)))
    if unread := [str(result) for result in results if isinstance(result, KeywrightError)]:
        raise KeywrightError("; ".join(unread))
