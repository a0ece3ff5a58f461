"""The small file that says what a library is and which of its generations is current."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from keywright.errors import KeywrightError

FORMAT = 1
"""Of a library's folder as a whole. One of any other format must be indexed again from its source."""

FILE_NAME = "library.json"


@dataclass(frozen=True)
class Manifest:
    source: str
    """A URL or an absolute path."""
    stamp: dict[str, str]
    """What tells this state of the source from the next: HTTP validators, or times and sizes."""
    generation: str
    """The name of the folder that holds the papers."""
    papers: int
    skipped: int
    bilingual: bool
    """Whether enough of the papers are in Russian to need the multilingual encoder."""
    updated: str
    format: int = FORMAT


class UnusableError(KeywrightError):
    """A library that must be indexed again."""

    def __init__(self, name: str, cause: str, source: str | None = None) -> None:
        fix = f"update {name}" if source else f"add {name}{'' if name == 'acl' else ' SOURCE'}"
        super().__init__(f"the library {name} {cause}: run `keywright library {fix}`")
        self.source = source


def read_manifest(folder: Path) -> Manifest:
    try:
        content = json.loads((folder / FILE_NAME).read_bytes())
        if content["format"] != FORMAT:
            raise UnusableError(folder.name, "was made by another version of keywright", content["source"])
        return Manifest(**content)
    except OSError as error:
        raise KeywrightError(f"can't read the library {folder.name} in {folder} ({error.strerror})") from error
    except (ValueError, KeyError, TypeError) as error:
        raise UnusableError(folder.name, "is damaged") from error


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """The one step that switches every reader from the old generation to the new."""
    partial = folder / f"{FILE_NAME}.partial"
    with partial.open("w", encoding="utf-8") as file:
        json.dump(asdict(manifest), file, indent=2)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(folder / FILE_NAME)
