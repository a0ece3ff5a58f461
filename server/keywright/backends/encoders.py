"""Encoders by name, loaded on first use on the chosen device."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from keywright.backends.device import Device
from keywright.backends.embedding_cache import CachedEncoder, VectorStore
from keywright.backends.encoder import Encoder, Vectors
from keywright.backends.encoder_files import version
from keywright.folders import cache_folder
from keywright.progress import SILENT, Progress

_Result = TypeVar("_Result")


class Encoders:
    """A name is a model on the Hugging Face hub, or the absolute path of a sentence-transformers folder."""

    def __init__(self, device: Device, progress: Progress = SILENT, store: VectorStore | None = None) -> None:
        self.device = device
        self.progress = progress
        self._store = store or VectorStore(cache_folder() / "embeddings.sqlite")
        self._loaded: dict[str, Encoder] = {}
        self._loading: dict[str, threading.Lock] = {}
        self._giving_up = threading.Lock()

    def cached(self, name: str) -> Encoder:
        """For a manuscript's texts, most of which come again after each edit."""
        return CachedEncoder(self.plain(name), self._store)

    def plain(self, name: str) -> Encoder:
        """For bulk work that keeps its own vectors."""
        return _Lazy(self, name)

    def load(self, name: str) -> Encoder:
        """Get an encoder ready now, downloading it if need be."""
        return self.on_device(lambda _: self._load(name))

    def encode(self, name: str, texts: Sequence[str], max_tokens: int) -> Vectors:
        return self.on_device(lambda _: self._load(name).encode(texts, max_tokens))

    def _load(self, name: str) -> Encoder:
        with self._loading.setdefault(name, threading.Lock()):
            identity = self.identity(name)
            encoder = self._loaded[identity] = self._loaded.get(identity) or self._start(name)
            return encoder

    def identity(self, name: str) -> str:
        return f"{version(name)} {self.device.name}"

    def on_device(self, work: Callable[[str], _Result]) -> _Result:
        """Give `work` the device's name. If the GPU fails or fills up, this and all later work use the CPU."""
        device = self.device.name
        try:
            return work(device)
        except (RuntimeError, AssertionError) as error:  # torch asserts that it has the device.
            if device == "cpu":
                raise
            self._give_up_gpu(str(error).partition("\n")[0])
        return work("cpu")

    def _give_up_gpu(self, cause: str) -> None:
        with self._giving_up:
            if self.device.name != "cpu":
                self.device = Device("cpu", f"the GPU failed: {cause}")
                self._loaded.clear()
                self.progress.note(f"The GPU failed ({cause}); going on with the CPU.")

    def _start(self, name: str) -> Encoder:
        if self.device.name == "cpu":
            from keywright.backends.onnx_encoder import OnnxEncoder

            return OnnxEncoder(name, self.progress)
        from keywright.backends.torch_encoder import TorchEncoder

        return TorchEncoder(name, self.progress, self.device.name)


class _Lazy:
    """Loads nothing until a text needs it, and outlives a failure of the GPU."""

    def __init__(self, encoders: Encoders, name: str) -> None:
        self._encoders = encoders
        self._name = name

    @property
    def identity(self) -> str:
        return self._encoders.identity(self._name)

    def encode(self, texts: Sequence[str], max_tokens: int) -> Vectors:
        return self._encoders.encode(self._name, texts, max_tokens)
