"""From a file on disk to its text."""

import stat
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.manuscript.limits import MAX_FILE_BYTES, LimitError
from keywright.manuscript.memo import PerFile
from keywright.manuscript.model import Source

# Among all the encodings there are, a few accented letters would often pass for something exotic.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1252", "cp1251", "koi8-r", "cp866")


def read_source(path: Path) -> Source:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise KeywrightError(f"{path} is not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise LimitError(path, MAX_FILE_BYTES >> 20, "MB a file")
        return _decode(path, path.read_bytes())
    except OSError as error:
        raise KeywrightError(f"Can't read {path}: {error.strerror}") from error


@PerFile
def _decode(path: Path, content: bytes) -> Source:
    import chardet

    guess = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES, compat_names=False)
    encoding = "utf-8" if guess["encoding"] == "ascii" else guess["encoding"]  # as an editor would go on to save it
    if encoding is None:
        raise KeywrightError(f"{path} is not a text file")
    return Source(path, content.decode(encoding, errors="replace"), encoding)
