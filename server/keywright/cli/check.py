"""`keywright check`"""

from pathlib import Path

import click

from keywright.cli.console import print_text, say
from keywright.cli.options import (
    MANUSCRIPT_PATH,
    config_option,
    device_option,
    examples,
    format_option,
    suppressions_option,
)
from keywright.settings import DeviceChoice


@click.command(
    "check",
    short_help="Report weak keywords and other faults.",
    epilog=examples(
        "keywright check",
        "keywright check chapters/intro.tex",
        "keywright check theses --format html --output report.html",
        "keywright check theses --config department.toml --no-suppressions",
    ),
)
@click.argument("paths", nargs=-1, type=MANUSCRIPT_PATH)
@format_option("text", "json", "github", "sarif", "html")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the results to this file.")
@click.option("--changed", is_flag=True, help="For git hooks: skip the files that are part of no manuscript.")
@config_option
@suppressions_option
@device_option
def command(
    paths: tuple[Path, ...],
    output_format: str,
    output: Path | None,
    changed: bool,
    config: Path | None,
    no_suppressions: bool,
    device: DeviceChoice | None,
) -> int:
    """Report weak keywords and other faults.

    A folder, by default this one, is searched for manuscripts, and a chapter stands for its whole manuscript.
    Exits 1 if there is a warning or an error, and 2 if the check couldn't be done.
    """
    from keywright.cli.checking import check_targets
    from keywright.cli.targets import find_changed_targets, find_targets
    from keywright.manuscript import SUFFIXES
    from keywright.reports.formats import FORMATS
    from keywright.reports.outcome import summary

    if output and output.resolve().suffix.lower() in {*SUFFIXES, ".bib"}:
        raise click.UsageError(f"--output names where the results go, and {output} may be part of a manuscript.")
    targets = (find_changed_targets if changed else find_targets)(paths, config)
    outcomes = check_targets(targets, device, dismissals=not no_suppressions, with_papers=output_format == "html")
    text = FORMATS[output_format](outcomes)
    if output:
        output.write_text(click.unstyle(text) + "\n", encoding="utf-8", errors="backslashreplace")
    elif text:
        print_text(text)
    say(summary(outcomes))
    return int(any(finding.fails for outcome in outcomes for finding in outcome.findings))
