"""The lines of a JSON Lines file, plain or gzipped."""

import gzip
from collections.abc import Iterator
from pathlib import Path

from keywright.errors import KeywrightError


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Those that aren't blank, each with its number for a message."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            yield from ((number, line) for number, line in enumerate(file, start=1) if line.strip())
    except (OSError, EOFError) as error:
        raise KeywrightError(f"can't read {path}: {error}") from error
