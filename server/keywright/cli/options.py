"""Options and argument types that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, get_args

import click

from keywright.settings import DeviceChoice

_Command = TypeVar("_Command", bound=Callable[..., object])

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

# A file that may not be read is the reader's to report, so that it doesn't stop the others.
MANUSCRIPT_PATH = click.Path(exists=True, readable=False, path_type=Path)

device_option = click.option(
    "--device",
    type=click.Choice(get_args(DeviceChoice)),
    help="Where the encoder runs. By default a GPU is used where it saves time.",
)

config_option = click.option(
    "--config",
    type=INPUT_FILE,
    help="Use these settings, and none of the project's.",
)

suppressions_option = click.option(
    "--no-suppressions", is_flag=True, help="Disregard the comments that dismiss findings."
)


def format_option(*formats: str) -> Callable[[_Command], _Command]:
    """The first format is the default."""
    return click.option(
        "--format", "output_format", type=click.Choice(formats), default=formats[0], help="How to print the results."
    )


def examples(*lines: str) -> str:
    r"""An epilog for `--help`; \b tells click to keep the lines as they are."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)
