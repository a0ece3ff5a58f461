"""The GPU back end: sentence-transformers."""

import threading
from collections.abc import Sequence

import transformers
from safetensors import SafetensorError
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

from keywright.backends.encoder import Vectors, normalise
from keywright.backends.encoder_files import DamagedError, torch_folder, version
from keywright.progress import Progress

_TOKENS_PER_BATCH = 32_768
_NO_CODE = {"trust_remote_code": False}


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
        self._model = SentenceTransformer(modules=[transformer, pooling], device=device)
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
