"""The GPU back end: sentence-transformers."""

import threading
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

from keywright.backends.encoder import Vectors, normalise
from keywright.backends.encoder_files import DamagedError, torch_folder, version
from keywright.backends.tokenizer import opening, shortened
from keywright.progress import Progress

_TOKENS_PER_BATCH = 32_768
_NO_CODE = {"trust_remote_code": False}

# MPS takes one thread at a time, whichever model it runs.
_TURN = threading.Lock()


class TorchEncoder:
    def __init__(self, name: str, progress: Progress, device: str) -> None:
        self.identity = f"{version(name)} torch"
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        folder = torch_folder(name, progress)
        try:
            # Assembled here, because loading the whole folder would import whatever classes its modules.json names.
            transformer = Transformer(
                str(folder),
                model_kwargs={**_NO_CODE, "use_safetensors": True},
                processor_kwargs=dict(_NO_CODE),
                config_kwargs=dict(_NO_CODE),
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise DamagedError(folder) from error
        pooling = Pooling(transformer.get_embedding_dimension(), "mean")
        with _TURN:
            self._model = SentenceTransformer(modules=[transformer, pooling], device=device).eval()
            if device == "cuda":
                self._model.half()
        self._tokenizer = transformer.tokenizer.backend_tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def encode(self, texts: Sequence[str], max_tokens: int) -> Vectors:
        """Not by the model's own `encode`, whose Python would keep a fast GPU waiting for each batch."""
        encodings = self._tokenizer.encode_batch_fast([opening(text, max_tokens) for text in texts])
        ids = [shortened(encoding.ids, max_tokens) for encoding in encodings]
        order = np.argsort([-len(its) for its in ids], kind="stable")
        with _TURN, torch.inference_mode():
            batches = [self._encode_batch(batch) for batch in _batches([ids[row] for row in order])]
            vectors = torch.cat(batches).float().cpu().numpy() if batches else np.zeros((0, 0), np.float32)
        return normalise(vectors[np.argsort(order)])

    def _encode_batch(self, batch: list[list[int]]) -> torch.Tensor:
        mask = np.arange(len(batch[0])) < np.array(list(map(len, batch)))[:, None]
        padded = np.zeros(mask.shape, np.int64)
        padded[mask] = np.fromiter(chain.from_iterable(batch), np.int64)
        arrays = {"input_ids": padded, "attention_mask": mask.astype(np.int64)}
        inputs = {name: torch.from_numpy(array).to(self._model.device) for name, array in arrays.items()}
        vectors: torch.Tensor = self._model(inputs)["sentence_embedding"]
        return vectors


def _batches(longest_first: list[list[int]]) -> Iterator[list[list[int]]]:
    """Of about as many tokens each, so that short texts go by the thousand."""
    start = 0
    while start < len(longest_first):
        end = start + _TOKENS_PER_BATCH // len(longest_first[start])
        yield longest_first[start:end]
        start = end
