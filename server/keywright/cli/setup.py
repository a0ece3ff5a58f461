"""`keywright setup`"""

from pathlib import Path

import click

from keywright.cli.console import TerminalProgress, say
from keywright.cli.options import config_option, device_option, examples
from keywright.settings import DeviceChoice


@click.command(
    "setup",
    short_help="Fetch everything ahead, for offline use or CI.",
    epilog=examples("keywright setup", "keywright setup --language en --no-library", "keywright setup --embed"),
)
@click.option(
    "--language",
    "languages",
    multiple=True,
    metavar="CODE",
    help="Fetch only for this language; may be repeated. By default, the settings' language, or else en and ru.",
)
@click.option("--library/--no-library", default=True, help="Whether to fetch the ACL Anthology, as by default.")
@click.option("--embed", is_flag=True, help="Also prepare the libraries for a full search; minutes on a CPU.")
@config_option
@device_option
def command(
    languages: tuple[str, ...], library: bool, embed: bool, config: Path | None, device: DeviceChoice | None
) -> None:
    """Fetch the encoders and the ACL library ahead, for a machine that will be offline or for CI.

    What is already there is kept, so running this again is quick.
    """
    from keywright.backends.device import CPU, choose_device
    from keywright.backends.encoders import Encoders
    from keywright.cli.targets import settings_here
    from keywright.folders import data_folder
    from keywright.library import ACL, ensure_acl
    from keywright.related import Finder, embed_libraries
    from keywright.scoring.scorer import Scorer

    settings, progress = settings_here(config), TerminalProgress()
    languages = languages or ((settings.language,) if settings.language else ("en", "ru"))
    best = choose_device(device or settings.device)
    # Short jobs run on the CPU even beside a GPU, and each back end has its own files.
    for each in [CPU] if best.name == CPU.name else [CPU, best]:
        encoders = Encoders(each, progress)
        Scorer(encoders).prepare(settings, languages)
        Finder(encoders, progress).prepare(settings, languages)
    if library and (settings.libraries is None or ACL in settings.libraries):
        ensure_acl(progress)
    if embed:
        embed_libraries(encoders, settings, progress)
    say(f"Ready. Everything is in {data_folder()}.")
