"""Reading an abstract from a screenshot or a photo, with the optional extra `ocr`. The picture stays on the machine."""

import re
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.library.markup import one_line

_LABEL = re.compile(r"\Aabstract\b\W*", re.IGNORECASE)
_FEWEST_LETTERS = 20
"""Of Cyrillic text, only the odd number or acronym is read."""
# Lines are taken to be upright, since the whole picture is.
_OPTIONS = {"Global.log_level": "critical", "Global.use_cls": False}
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")


def read_image(path: Path) -> str:
    """Its text on one line, without the label "Abstract"."""
    try:
        from PIL import Image, ImageOps
        from rapidocr import RapidOCR
    except ImportError as error:
        raise KeywrightError(
            "reading a picture needs the extra `ocr`: run `pipx inject keywright rapidocr`, "
            "or `pip install rapidocr` in keywright's environment"
        ) from error
    try:
        with Image.open(path) as picture:
            upright = ImageOps.exif_transpose(picture)
    except (OSError, Image.DecompressionBombError) as error:
        raise KeywrightError(f"{path} can't be read as a picture ({error})") from error
    found = RapidOCR(params=_OPTIONS)(upright.convert("RGBA"))
    lines = getattr(found, "txts", None) or ()
    text = _LABEL.sub("", one_line(_BROKEN_WORD.sub("", "\n".join(lines))))
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        raise KeywrightError(f"found no text in {path} that can be read; only the Latin alphabet can")
    return text
