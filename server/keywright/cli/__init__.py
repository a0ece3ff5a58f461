"""The command line. A command imports its heavy parts only when it runs, so that `--help` is quick."""

from keywright.cli.entry import main

__all__ = ["main"]
