"""`keywright library`: the collections that related papers come from."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from keywright.cli.console import TerminalProgress, print_json, print_text, say
from keywright.cli.options import config_option, device_option, examples, format_option
from keywright.errors import KeywrightError
from keywright.reports.plain import printable
from keywright.settings import DeviceChoice

_NO_LIBRARY = "no library is installed: `keywright library add acl` adds the ACL Anthology"


@click.group(epilog=examples("keywright library add acl", "keywright library add mine zotero.bib"))
def command() -> None:
    """Manage the libraries that related papers come from."""


@command.command(
    epilog=examples(
        "keywright library add acl",
        "keywright library add mine zotero.bib",
        "keywright library add theses ~/students/2025",
    )
)
@click.argument("name")
@click.argument("source", required=False)
def add(name: str, source: str | None) -> None:
    """Index a BibTeX file or URL, or a folder of manuscripts. `acl` needs no SOURCE."""
    from keywright import library

    library.add(name, source, TerminalProgress())
    print_text(_indexed(name))


@command.command(epilog=examples("keywright library update", "keywright library update acl"))
@click.argument("names", nargs=-1)
def update(names: tuple[str, ...]) -> None:
    """Index again the libraries whose source has changed; by default, all of them."""
    from keywright import library

    failures = []
    for name in names or _installed():
        try:
            print_text(_indexed(name) if library.update(name, TerminalProgress()) else f"{name} is up to date.")
        except KeywrightError as error:
            failures.append(str(error))
    if failures:
        raise KeywrightError("; ".join(failures))


@command.command(epilog=examples("keywright library embed", "keywright library embed acl --device cuda"))
@click.argument("names", nargs=-1)
@config_option
@device_option
def embed(names: tuple[str, ...], config: Path | None, device: DeviceChoice | None) -> None:
    """Prepare libraries for a full search by meaning, in either language; by default, all of them.

    It may be interrupted, and goes on from where it stopped.
    """
    from keywright.backends.device import choose_device
    from keywright.backends.encoders import Encoders
    from keywright.cli.targets import settings_here
    from keywright.related import embed_libraries

    progress, names = TerminalProgress(), names or _installed()
    settings = replace(settings_here(config), libraries=names)
    embed_libraries(Encoders(choose_device(device or settings.device), progress), settings, progress)
    print_text(f"Every paper in {', '.join(names)} is embedded.")


@command.command("list", epilog=examples("keywright library list --format json"))
@config_option
@format_option("text", "json")
def list_libraries(config: Path | None, output_format: str) -> None:
    """Show the installed libraries."""
    from keywright.cli.targets import settings_here
    from keywright.related import summaries

    installed = summaries(settings_here(config))
    if output_format == "json":
        print_json([asdict(summary) for summary in installed])
        return
    if not installed:
        say(_NO_LIBRARY)
    for each in installed:
        embedded = f"{100 * each.embedded // each.papers}% embedded"
        print_text(
            f"{click.style(each.name, bold=True)}: {_papers(each.papers)}, {embedded}, "
            f"{each.size / 1e6:,.1f} MB, indexed on {each.updated}\n  {printable(each.source)}"
        )


@command.command(epilog=examples("keywright library remove theses"))
@click.argument("name")
def remove(name: str) -> None:
    """Delete a library's index. Its source is left alone."""
    from keywright import library

    library.remove(name, TerminalProgress())
    print_text(f"Removed {name}.")


def _installed() -> tuple[str, ...]:
    from keywright.library import installed_names

    names = tuple(installed_names())
    if not names:
        raise KeywrightError(_NO_LIBRARY)
    return names


def _indexed(name: str) -> str:
    from keywright.library.catalogue import folder_of
    from keywright.library.manifest import read_manifest

    about = read_manifest(folder_of(name))
    skipped = f"; skipped {about.skipped:,} (unreadable, untitled or under a repeated key)" if about.skipped else ""
    return f"Indexed {_papers(about.papers)} in {name}{skipped}."


def _papers(count: int) -> str:
    from keywright.rules.wording import counted

    return counted(count, "paper")
