"""From a file on disk to its text."""

import re
import stat
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.manuscript.limits import MAX_FILE_BYTES, LimitError
from keywright.manuscript.memo import PerFile
from keywright.manuscript.model import Source
from keywright.manuscript.positions import LINE_END

# Among all the encodings there are, a few accented letters would often pass for something exotic.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1252", "cp1251", "koi8-r", "cp866")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


class EncodingError(KeywrightError):
    """A text file with bytes that aren't in its encoding. Any reading would be a guess, and saving it a loss."""

    def __init__(self, path: Path, error: UnicodeDecodeError) -> None:
        line = len(LINE_END.findall(error.object[: error.start].decode(error.encoding, "ignore"))) + 1
        super().__init__(
            f"{path}, line {line}: the byte 0x{error.object[error.start]:02X} is not in the encoding of the rest; "
            "retype that character, and save the file as UTF-8"
        )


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
    encoding = guess["encoding"]
    if encoding is None:
        raise KeywrightError(f"{path} is not a text file")
    if not encoding.startswith("utf") and _is_meant_as_utf8(content):
        encoding = "utf-8"
    try:
        return Source(path, content.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        raise EncodingError(path, error) from None


def _is_meant_as_utf8(content: bytes) -> bool:
    """One stray byte makes chardet rule UTF-8 out, though words in an 8-bit encoding hardly ever pass for it."""
    words = _NOT_ASCII.findall(content.decode(errors="replace"))
    return 4 * sum("\ufffd" not in word for word in words) >= len(words)
