"""`keywright related`: the papers nearest to a manuscript, a text or a picture of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from keywright.cli.console import TerminalProgress, print_json, print_text, say
from keywright.cli.options import INPUT_FILE, MANUSCRIPT_PATH, config_option, device_option, examples, format_option
from keywright.errors import KeywrightError
from keywright.progress import Progress
from keywright.reports.plain import shown_path
from keywright.settings import DeviceChoice, Settings

if TYPE_CHECKING:
    from keywright.related.listing import Listing

_MOST_PAPERS = 1_000
_PARTIAL = "The search is partial: papers that use other words may be missing until you run `keywright library embed`."


@click.command(
    epilog=examples(
        "keywright related paper.tex",
        'keywright related --text "Parsing with pointer networks" --until 2019',
        "keywright related --image abstract.png",
        "keywright related paper.tex --top 3 --format bibtex",
    )
)
@click.argument("paths", nargs=-1, type=MANUSCRIPT_PATH)
@click.option("--text", help="Search for this text instead of a manuscript.")
@click.option("--image", type=INPUT_FILE, help="Search for the text in this picture.")
@click.option("--top", type=click.IntRange(0, _MOST_PAPERS), default=10, show_default=True, help="How many papers.")
@click.option("--until", type=click.IntRange(0, 9999), metavar="YEAR", help="Leave out papers published after it.")
@click.option("--library", "libraries", multiple=True, metavar="NAME", help="Search this library; may be repeated.")
@format_option("text", "json", "bibtex")
@config_option
@device_option
def command(
    paths: tuple[Path, ...],
    text: str | None,
    image: Path | None,
    top: int,
    until: int | None,
    libraries: tuple[str, ...],
    output_format: str,
    config: Path | None,
    device: DeviceChoice | None,
) -> None:
    """List the nearest papers. With no library installed, the ACL Anthology is downloaded first."""
    if bool(paths) + (text is not None) + (image is not None) > 1:
        raise click.UsageError("give manuscripts, --text or --image, but only one of them")
    search = _Search(top, until, libraries, config, device, TerminalProgress())
    if image:
        from keywright.related.ocr import read_image

        text = read_image(image)
        say(f"Read from {image.name}: {text}")
    _print(search.for_manuscripts(paths) if text is None else [search.for_text(text)], output_format)


@dataclass(frozen=True)
class _Search:
    top: int
    until: int | None
    libraries: tuple[str, ...]
    config: Path | None
    device: DeviceChoice | None
    progress: Progress

    def for_text(self, text: str) -> "Listing":
        from keywright.backends.device import choose_device
        from keywright.backends.encoders import Encoders
        from keywright.cli.targets import settings_here
        from keywright.related import Finder
        from keywright.related.listing import Listing

        if not any(map(str.isalnum, text)):
            raise KeywrightError("the text has no words to search for")
        settings = self._with_libraries(settings_here(self.config))
        encoders = Encoders(choose_device(self.device or settings.device, sustained=False), self.progress)
        return Listing(None, Finder(encoders, self.progress).related_to_text(text, settings, self.top, self.until))

    def for_manuscripts(self, paths: Sequence[Path]) -> list["Listing"]:
        from keywright.cli.batch import encoders_for, overlap
        from keywright.cli.targets import Target, find_targets
        from keywright.related import Finder
        from keywright.related.listing import Listing

        def search(target: Target) -> Listing:
            related = finder.related(target.read(), target.settings, self.top, self.until)
            return Listing(shown_path(target.root), related)

        targets = [
            replace(each, settings=self._with_libraries(each.settings)) for each in find_targets(paths, self.config)
        ]
        finder = Finder(encoders_for(targets, self.device, self.progress), self.progress)
        return overlap(search, targets, self.progress, "Finding related papers")

    def _with_libraries(self, settings: Settings) -> Settings:
        from keywright.library import ACL, ensure_acl, installed_names

        names = self.libraries or settings.libraries
        if names is None:
            names = tuple(installed_names()) or (ACL,)
        if not names:
            raise KeywrightError("the settings name no library to search: name one there, or with --library")
        if ACL in names:
            ensure_acl(self.progress)
        return replace(settings, libraries=names)


def _print(listings: Sequence["Listing"], output_format: str) -> None:
    from keywright.related.listing import as_bibtex, as_record, as_text

    if output_format == "json":
        print_json([as_record(listing) for listing in listings])
    elif output_format == "text":
        print_text("\n\n".join(map(as_text, listings)))
    elif entries := as_bibtex(listings):
        print_text(entries)
    else:
        say("No paper is near.")
    if any(listing.related.partial for listing in listings):
        say(_PARTIAL)
