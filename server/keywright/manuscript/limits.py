"""How much we agree to read. A thesis of 1,000 pages has about 3 million characters."""

from pathlib import Path

from keywright.errors import KeywrightError

MAX_FILE_BYTES = 64 << 20
MAX_CHARACTERS = 20_000_000
MAX_FILES = 5_000
MAX_NESTING = 64
MAX_KEYWORDS = 500
MAX_LIST_CHARACTERS = 50_000


class LimitError(KeywrightError):
    def __init__(self, path: Path, limit: int, unit: str) -> None:
        super().__init__(f"{path} is past the limit of {limit:,} {unit}")
