"""The tree of commands, and how each kind of failure ends the process."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import click

from keywright import __version__
from keywright.cli.console import say
from keywright.cli.options import examples
from keywright.errors import KeywrightError

_FAILED = 2
_INTERRUPTED = 130

# Our matrices are small. Threads that spin between them take cores from the encoder, and beside
# any other program make training several times as slow. NumPy and torch read these on import.
_CALM_THREADS = {"OPENBLAS_NUM_THREADS": "1", "OMP_WAIT_POLICY": "PASSIVE"}


class LazyGroup(click.Group):
    """Takes each command from a module of this package, and imports only the module that is asked for."""

    def __init__(self, *arguments: Any, modules: Mapping[str, str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list({**self._modules, **self.commands})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        misspelt = cmd_name not in self.list_commands(ctx)  # Then click needs them all, to offer the nearest.
        for name, module in self._modules.items():
            if misspelt or name == cmd_name:
                self.add_command(importlib.import_module(f"{__package__}.{module}").command, name)
        return super().get_command(ctx, cmd_name)


@click.group(
    cls=LazyGroup,
    modules={
        name: name
        for name in ("check", "keywords", "related", "library", "serve", "setup", "status", "completion", "evaluate")
    },
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples(
        "keywright check                  check every manuscript in this folder",
        "keywright keywords paper.tex     score its keywords and suggest others",
        "keywright related paper.tex      list the nearest ACL papers",
    ),
)
@click.version_option(__version__, "-V", "--version", message="keywright %(version)s")
def keywright() -> None:
    """Check the keywords of LaTeX and Markdown manuscripts, and find related papers."""


@keywright.group(
    cls=LazyGroup,
    modules={name: f"train_{name}" for name in ("keywords", "similarity", "tagger")},
)
def train() -> None:
    """Rebuild a shipped model, or train one on your own corpus."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status."""
    for name, value in _CALM_THREADS.items():
        os.environ.setdefault(name, value)
    # The collector would walk the imported modules again and again, and once more at exit: a tenth of a short run.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        # Windows would write pipes in a code page that lacks most of Unicode.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = keywright.main(arguments, prog_name="keywright", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return _FAILED
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt):
            os._exit(_INTERRUPTED)  # A normal exit would wait for worker threads, which may be in a download.
        if os.environ.get("KEYWRIGHT_DEBUG"):
            raise
        say(f"keywright: {_cause(error)}")
        return _FAILED
    return status if isinstance(status, int) else 0


def _cause(error: Exception) -> str:
    match error:
        case click.Abort(__cause__=EOFError() as cause):  # Click takes any EOFError for the user's Ctrl-D.
            return _cause(cause)
        case KeywrightError():
            return str(error)
        case click.UsageError(ctx=click.Context() as context):
            return f"{error.format_message()} See `{context.command_path} --help`."
        case click.ClickException():
            return error.format_message()
        case OSError(strerror=str()):
            return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)
    return f"internal error ({type(error).__name__}: {error}); set KEYWRIGHT_DEBUG=1 to see where"
