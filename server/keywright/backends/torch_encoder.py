"""The GPU back end: sentence-transformers."""

import threading
from collections.abc import Sequence

import transformers
from sentence_transformers import SentenceTransformer

from keywright.backends.encoder import Vectors, normalise
from keywright.backends.encoder_files import torch_folder, version
from keywright.progress import Progress

_TOKENS_PER_BATCH = 32_768


class TorchEncoder:
    def __init__(self, name: str, progress: Progress, device: str) -> None:
        self.identity = f"{version(name)} torch"
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self._model = SentenceTransformer(
            str(torch_folder(name, progress)),
            device=device,
            local_files_only=True,
            model_kwargs={"use_safetensors": True},
        )
        if device == "cuda":
            self._model.half()
        # The length limit is state of the model, so calls take turns.
        self._turn = threading.Lock()

    def encode(self, texts: Sequence[str], max_tokens: int) -> Vectors:
        with self._turn:
            self._model.max_seq_length = max_tokens
            vectors = self._model.encode(
                list(texts),
                batch_size=_TOKENS_PER_BATCH // max_tokens,
                convert_to_tensor=True,
                show_progress_bar=False,
            )
        return normalise(vectors.float().cpu().numpy())
