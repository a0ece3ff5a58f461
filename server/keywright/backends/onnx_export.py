"""Convert a sentence-transformers folder to int8 ONNX. Run as a module, with the source and the target folder."""

import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoTokenizer

from keywright.backends.encoder_files import ONNX_MODEL
from keywright.backends.tokenizer import PIECES, TOKENIZER, general_tokenizer, xlm_r_tokenizer

_PROBE = "Dependency  parsing: разбор «ёмких» фраз, naïve 3.5% 句法 \ue000"


class TokenVectors(torch.nn.Module):
    """The transformer on one text without padding, which needs no mask."""

    def __init__(self, source: Path) -> None:
        super().__init__()
        self.transformer = AutoModel.from_pretrained(
            source, attn_implementation="eager", use_safetensors=True, trust_remote_code=False
        )

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        vectors: torch.Tensor = self.transformer(input_ids=input_ids).last_hidden_state
        return vectors


def export(source: Path, target: Path) -> None:
    (target / ONNX_MODEL).parent.mkdir(parents=True, exist_ok=True)
    _export_tokenizer(source, target)
    with tempfile.TemporaryDirectory(dir=target) as scratch:
        full_precision = Path(scratch, "model.onnx")
        torch.onnx.export(
            TokenVectors(source).eval(),
            (torch.ones(1, 8, dtype=torch.int64),),
            full_precision,
            input_names=["input_ids"],
            dynamic_axes={"input_ids": {1: "tokens"}},
            dynamo=False,
        )
        # Seven-bit weights can't overflow the 16-bit sums of x86 processors without VNNI.
        # In a file of their own they are mapped, so the vectors of unused tokens take no time or memory.
        quantize_dynamic(
            full_precision,
            target / ONNX_MODEL,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            use_external_data_format=True,
        )
    # onnx makes that file private, and a data folder is often set up by one user for another.
    shutil.copymode(target / ONNX_MODEL, target / f"{ONNX_MODEL}.data")


def _export_tokenizer(source: Path, target: Path) -> None:
    AutoTokenizer.from_pretrained(source, trust_remote_code=False).backend_tokenizer.save(str(target / TOKENIZER))
    with suppress(FileNotFoundError, ValueError):
        if xlm_r_tokenizer(source)(_PROBE) == general_tokenizer(target)(_PROBE):
            shutil.copyfile(source / PIECES, target / PIECES)


if __name__ == "__main__":
    export(Path(sys.argv[1]), Path(sys.argv[2]))
