"""Parsing TOML that anyone may have written."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from keywright.manuscript.limits import MAX_NESTING
from keywright.manuscript.positions import LINE_END

# The parser's time and memory grow with the square of a key's parts.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}""")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, as the parser does for a mistake and Python for a number of thousands of digits."""
    with suppress(RecursionError):
        if not _DEEP_KEY.search(text):
            return tomllib.loads(LINE_END.sub("\n", text))
    raise ValueError("its values are nested too deeply")
