"""From a file on disk to its text."""

import re
import stat
from codecs import BOM_UTF8
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.manuscript.limits import MAX_FILE_BYTES, LimitError
from keywright.manuscript.memo import PerFile
from keywright.manuscript.model import Source

# Among all the encodings there are, a few accented letters would often pass for something exotic.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1252", "cp1251", "koi8-r", "cp866")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
# Not one rare letter alone: "ß–" in Windows-1252 is valid UTF-8 for a letter of N'Ko.
_LIKELY = re.compile("[\xa0-\u017f\u0370-\u04ff\u2000-\u22ff]|[^\ufffd]{2,}")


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
    if not encoding.startswith("utf") and _is_meant_as_utf8(content):
        encoding = "utf-8-sig" if content.startswith(BOM_UTF8) else "utf-8"
    text = content.decode(encoding, errors="replace")
    return Source(path, text, encoding, intact="\ufffd" not in text or text == content.decode(encoding, "ignore"))


def _is_meant_as_utf8(content: bytes) -> bool:
    """One stray byte makes chardet rule UTF-8 out, though words in an 8-bit encoding hardly ever pass for it."""
    words = _NOT_ASCII.findall(content.decode(errors="replace"))
    return 4 * sum(bool(_LIKELY.fullmatch(word)) for word in words) >= len(words)
