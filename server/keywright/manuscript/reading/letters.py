"""A short stretch of pieces, cut so that patterns can be matched on it and their places kept."""

from collections.abc import Iterable

from keywright.manuscript.limits import MAX_LIST_CHARACTERS, LimitError
from keywright.manuscript.reading.pieces import (
    CLOSE,
    MATHS,
    OPEN,
    SEPARATOR,
    SYMBOL,
    TEXT,
    Piece,
)
from keywright.manuscript.reading.symbols import WIDE_SPACE

WRAPPERS = OPEN + CLOSE
_CONTROLS = str.maketrans(dict.fromkeys(range(9), " ") | {0x0E: " ", 0x0F: " "})


class Letters:
    """Pieces cut into single characters, with a string of the same length for patterns to match."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.cells: list[Piece] = []
        for piece in pieces:
            if len(self.cells) + len(piece.text) > MAX_LIST_CHARACTERS:
                raise LimitError(piece.origin.path, MAX_LIST_CHARACTERS, "characters a keyword list")
            self.cells += [piece.cut(at, at + 1) for at in range(len(piece.text))] if piece.role == TEXT else [piece]
        self.mask = "".join(map(_stand_in, self.cells))


def _stand_in(cell: Piece) -> str:
    if cell.role == MATHS and cell.text.strip() in (r"\cdot", r"\bullet", r"\mid", "|"):
        return SEPARATOR
    if cell.role == SYMBOL and cell.text.isspace():
        return cell.text if cell.text in ("\n", WIDE_SPACE) else " "
    if cell.role == TEXT or (cell.role == SYMBOL and len(cell.text) == 1):
        return cell.text.translate(_CONTROLS)
    return cell.role
