"""Getting an encoder's files ready, once. Only model names go to the hub."""

import hashlib
import io
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from keywright.backends.encoder import ENGLISH
from keywright.errors import KeywrightError
from keywright.folders import data_folder
from keywright.progress import Progress

ONNX_MODEL = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"

_READY_INT8 = {ENGLISH: "Xenova/all-MiniLM-L6-v2"}
# No code and no pickles: a project's settings may choose the encoder.
_TORCH_FILES = ["*.json", "model.safetensors", "vocab.txt", "*.model"]


def onnx_folder(name: str, progress: Progress) -> Path:
    """The folder with an encoder's int8 model and tokenizer. `name` is a hub name or an absolute folder."""

    def fill(folder: Path) -> None:
        if name in _READY_INT8:
            _download(_READY_INT8[name], [ONNX_MODEL, TOKENIZER], folder, progress)
        else:
            _export(torch_folder(name, progress), folder, progress)

    return _prepared(_folder(name, "onnx"), fill)


def torch_folder(name: str, progress: Progress) -> Path:
    """The folder that sentence-transformers loads."""
    if Path(name).is_absolute():
        return Path(name)
    return _prepared(_folder(name, "torch"), lambda folder: _download(name, _TORCH_FILES, folder, progress))


def is_prepared(name: str) -> bool:
    """Whether the encoder runs on a CPU without a download or an export."""
    return _folder(name, "onnx").is_dir()


def version(name: str) -> str:
    """A file name for an encoder. That of a local one changes when it is trained again."""
    if not Path(name).is_absolute():
        return name.replace("/", "--")
    weights = Path(name, "model.safetensors")
    if not weights.is_file():
        raise KeywrightError(f"{name} is no encoder: it has no model.safetensors")
    return "local-" + hashlib.sha256(f"{name} {weights.stat().st_mtime_ns}".encode()).hexdigest()[:16]


def _folder(name: str, kind: str) -> Path:
    return data_folder() / "encoders" / version(name) / kind


def _prepared(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Fill the folder under another name first, so that it exists only when it is whole."""
    if folder.is_dir():
        return folder
    from filelock import FileLock

    partial = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                fill(partial)
                partial.rename(folder)
    except OSError as error:
        raise KeywrightError(
            f"can't store an encoder in {data_folder()} ({error.strerror}): make room, or set KEYWRIGHT_HOME"
        ) from error
    return folder


def _download(repository: str, patterns: list[str], folder: Path, progress: Progress) -> None:
    import huggingface_hub
    from tqdm.auto import tqdm

    with progress.task(f"Downloading {repository}") as advance:

        class Relay(tqdm):  # type: ignore[type-arg]
            """The hub's client reports only through a tqdm class."""

            def __init__(self, *arguments: Any, **options: Any) -> None:
                options.pop("name", None)
                super().__init__(*arguments, **{**options, "file": io.StringIO(), "disable": False})

            def update(self, n: float | None = 1) -> None:
                super().update(n or 0)
                advance(int(self.n), int(self.total) if self.total else None)

        try:
            # Not snapshot_download: when offline, it passes off a half-filled folder as the model.
            listing = huggingface_hub.model_info(repository, timeout=30)
            names = [file.rfilename for file in listing.siblings or ()]
            for name in names:
                if any(Path(name).match(pattern) for pattern in patterns):
                    huggingface_hub.hf_hub_download(repository, name, local_dir=folder, tqdm_class=Relay)
        except Exception as error:  # The client's errors share no base class with its transport's.
            if isinstance(error, OSError) and error.strerror and not isinstance(error, ConnectionError):
                raise
            raise KeywrightError(
                f"can't download the encoder {repository} ({type(error).__name__}): connect to the network, "
                "or run `keywright setup` on a connected machine and copy its data folder here"
            ) from error
    shutil.rmtree(folder / ".cache", ignore_errors=True)


def _export(source: Path, folder: Path, progress: Progress) -> None:
    """In a process of its own, so that this one never holds torch and its memory."""
    with progress.task("Preparing the encoder for this CPU"):
        command = [sys.executable, "-P", "-m", "keywright.backends.onnx_export", str(source), str(folder)]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise KeywrightError(f"can't convert the encoder in {source} to ONNX: {cause}")
