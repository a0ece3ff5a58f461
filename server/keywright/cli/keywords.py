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
    from keywright.check import Report, check
    from keywright.cli.batch import encoders_for, overlap
    from keywright.cli.targets import Target, find_targets
    from keywright.reports import records, scores
    from keywright.scoring.scorer import Scorer

    targets, progress = find_targets(paths, config), TerminalProgress()
    scorer = Scorer(encoders_for(targets, device, progress))

    def score(target: Target) -> Report | KeywrightError:
        try:
            manuscript = target.read(dismissals=not no_suppressions)
        except KeywrightError as error:
            return error  # It ends the command, but only after the others are printed.
        return check(manuscript, target.settings, scorer, top=top)

    results = overlap(score, targets, progress, "Scoring manuscripts")
    if reports := [result for result in results if isinstance(result, Report)]:
        if output_format == "json":
            print_json([records.manuscript_record(report) for report in reports])
        else:
            print_text("\n\n".join(map(scores.render, reports)))
    if causes := [str(result) for result in results if isinstance(result, KeywrightError)]:
        raise KeywrightError("; ".join(causes))
