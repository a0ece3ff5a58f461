"""From a text to an encoder's token ids, between its start and end marks."""

from collections.abc import Callable
from pathlib import Path

TOKENIZER = "tokenizer.json"
PIECES = "sentencepiece.bpe.model"

Tokenize = Callable[[str], list[int]]

_CHARACTERS_A_TOKEN = 12

# XLM-R numbers SentencePiece's pieces from one higher, after marks of its own.
_START, _END, _UNKNOWN = 0, 2, 3
_XLM_R_PIECES = 250_000


def opening(text: str, max_tokens: int) -> str:
    """So that the tail of a long text isn't tokenised only to be cut."""
    return text[: max_tokens * _CHARACTERS_A_TOKEN]


def shortened(ids: list[int], max_tokens: int) -> list[int]:
    """The end mark stays."""
    return ids if len(ids) <= max_tokens else [*ids[: max_tokens - 1], ids[-1]]


def load_tokenizer(folder: Path) -> Tokenize:
    return xlm_r_tokenizer(folder) if (folder / PIECES).exists() else general_tokenizer(folder)


def general_tokenizer(folder: Path) -> Tokenize:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return lambda text: tokenizer.encode(text).ids


def xlm_r_tokenizer(folder: Path) -> Tokenize:
    """The same ids for most multilingual encoders, whose pieces take the general one 280 MB of memory, and this 50."""
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())
    if len(pieces) != _XLM_R_PIECES:  # A file that was cut between two pieces still loads.
        raise ValueError("these are not XLM-R's pieces")
    return lambda text: [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces.encode(text)), _END]
