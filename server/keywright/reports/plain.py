"""Making users' text and paths fit to print."""

import json
import re
from pathlib import Path

# Control characters would move the cursor or forge a line of a CI log; the others reverse what is shown.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """On one line, with as many characters as before."""
    return _UNPRINTABLE.sub(" ", text)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def shown_path(path: Path) -> str:
    """Relative to the working folder where it lies inside, and with forward slashes on every system."""
    here = Path.cwd().resolve()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
