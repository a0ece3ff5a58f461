"""`keywright status`"""

from collections.abc import Iterator
from pathlib import Path

import click

from keywright import __version__
from keywright.cli.console import print_text
from keywright.cli.options import config_option, device_option, examples
from keywright.reports.plain import printable
from keywright.settings import DeviceChoice, Settings

_Rows = Iterator[tuple[str, str]]


@click.command("status", epilog=examples("keywright status", "keywright status --device cuda"))
@config_option
@device_option
def command(config: Path | None, device: DeviceChoice | None) -> None:
    """Show the models, device, libraries, folders and disk use."""
    from keywright.backends.device import choose_device
    from keywright.cli.targets import settings_here

    settings = settings_here(config)
    chosen = choose_device(device or settings.device)
    general = [("Device", f"{chosen.name} ({chosen.reason})"), ("Settings", str(settings.file or "the defaults"))]
    tables = {
        f"keywright {__version__}": general,
        "Models": list(_models(settings)),
        "Encoders": list(_encoders()),
        "Libraries": list(_libraries(settings)) or [("none", "`keywright library add acl` adds the ACL Anthology")],
        "Folders": list(_folders()),
    }
    width = max(len(name) for rows in tables.values() for name, _ in rows)
    blocks = (
        "\n".join([click.style(heading, bold=True), *(printable(f"  {name:{width}}  {text}") for name, text in rows)])
        for heading, rows in tables.items()
    )
    print_text("\n\n".join(blocks))


def _models(settings: Settings) -> _Rows:
    from keywright.folders import shipped_models

    chosen = {"keyword-model": settings.keyword_model, "similarity-model": settings.similarity_model}
    yield from ((setting, f"{path} ({_size(path)})") for setting, path in chosen.items() if path)
    for folder in sorted(path for path in shipped_models().iterdir() if path.is_dir()):
        yield folder.name, f"shipped ({_size(folder)})"


def _encoders() -> _Rows:
    from keywright.backends.encoder import ENGLISH, MULTILINGUAL
    from keywright.backends.encoder_files import is_prepared

    for use, name in (("English", ENGLISH), ("Multilingual", MULTILINGUAL)):
        yield use, f"{name} ({'ready' if is_prepared(name) else 'fetched on first use, or by `keywright setup`'})"


def _libraries(settings: Settings) -> _Rows:
    from keywright.related import summaries
    from keywright.rules.wording import counted

    for each in summaries(settings):
        papers = f"{counted(each.papers, 'paper')}, {each.embedded:,} embedded"
        yield each.name, f"{papers}, updated {each.updated} ({_megabytes(each.size)})"


def _folders() -> _Rows:
    from keywright.folders import cache_folder, data_folder, shipped_models

    for name, folder in (("Data", data_folder()), ("Cache", cache_folder()), ("Models", shipped_models())):
        yield name, f"{folder} ({_size(folder)})"


def _size(path: Path) -> str:
    return _megabytes(sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()))


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
