"""Getting an encoder's files ready, once. The hub learns a model's name, and nothing of a manuscript."""

import errno
import hashlib
import io
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal

from keywright.backends.encoder import ENGLISH
from keywright.errors import KeywrightError
from keywright.folders import data_folder
from keywright.progress import Progress

ONNX_MODEL = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"

_READY_INT8 = {ENGLISH: "Xenova/all-MiniLM-L6-v2"}
# No code and no pickles: a project's settings may choose the encoder.
_WEIGHTS = "model.safetensors"
_BESIDE_WEIGHTS = ["*.json", "vocab.txt", "*.model"]
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OR_COPY = "or run `keywright setup` on a connected machine and copy its data folder here"


def onnx_folder(name: str, progress: Progress) -> Path:
    """The folder with an encoder's int8 model and tokenizer. `name` is a hub name or an absolute folder."""

    def fill(folder: Path) -> None:
        if name in _READY_INT8:
            _download(_READY_INT8[name], ONNX_MODEL, [TOKENIZER], folder, progress)
        else:
            _export(torch_folder(name, progress), folder, progress)

    return _prepared(_folder(name, "onnx"), fill)


def torch_folder(name: str, progress: Progress) -> Path:
    """The folder that sentence-transformers loads."""
    if Path(name).is_absolute():
        return Path(name)
    return _prepared(_folder(name, "torch"), lambda to: _download(name, _WEIGHTS, _BESIDE_WEIGHTS, to, progress))


def is_prepared(name: str) -> bool:
    """Whether the encoder runs on a CPU without a download or an export."""
    return _folder(name, "onnx").is_dir()


def version(name: str) -> str:
    """A file name for an encoder. That of a local one changes when it is trained again."""
    if not Path(name).is_absolute():
        return name.replace("/", "--")
    weights = Path(name, _WEIGHTS)
    if not weights.is_file():
        raise KeywrightError(f"{name} is no encoder: it has no {_WEIGHTS}")
    return "local-" + hashlib.sha256(f"{name} {weights.stat().st_mtime_ns}".encode()).hexdigest()[:16]


def _folder(name: str, kind: str) -> Path:
    return data_folder() / "encoders" / version(name) / kind


def _prepared(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Fill the folder under another name first, so that it exists only when it is whole."""
    if folder.is_dir():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                with _emptied(folder.with_suffix(".partial")) as partial:
                    fill(partial)
                    partial.rename(folder)
    except OSError as error:
        raise KeywrightError(
            f"can't store an encoder in {data_folder()} ({error.strerror}): make room, or set KEYWRIGHT_HOME"
        ) from error
    return folder


@contextmanager
def _emptied(folder: Path) -> Iterator[Path]:
    """Neither a download nor an export can resume, so what a killed or failed one leaves only takes room."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _download(repository: str, weights: str, patterns: Sequence[str], folder: Path, progress: Progress) -> None:
    """Fetch the file `weights` and those that match a pattern. An OSError means that the folder is at fault."""
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        try:
            _fetch(repository, weights, patterns, folder, progress, token=None)
        except Exception as error:
            if _status(error) != HTTPStatus.UNAUTHORIZED:
                raise
            # The client sends any token that the user once saved, and an expired one locks even public files.
            _fetch(repository, weights, patterns, folder, progress, token=False)
    except Exception as error:  # The client's errors share no base class with its transport's.
        if isinstance(error, OSError) and error.strerror and not isinstance(error, ConnectionError):
            raise
        raise KeywrightError(f"can't download the encoder {repository}: {_cause(error)}") from error
    shutil.rmtree(folder / ".cache", ignore_errors=True)


def _fetch(
    repository: str,
    weights: str,
    patterns: Sequence[str],
    folder: Path,
    progress: Progress,
    token: Literal[False] | None,
) -> None:
    from huggingface_hub import hf_hub_download, model_info

    with progress.task(f"Downloading {repository}") as advance:
        # Not snapshot_download: when offline, it passes off a half-filled folder as the model.
        listed = [file.rfilename for file in model_info(repository, timeout=30, token=token).siblings or ()]
        if weights not in listed:
            raise KeywrightError(f"it has no {weights}")
        sizes = {
            name: hf_hub_download(repository, name, local_dir=folder, token=token, dry_run=True).file_size or 0
            for name in listed
            if name == weights or any(map(Path(name).match, patterns))
        }
        done, total = 0, sum(sizes.values())
        # The client would only warn, and its Xet transport doesn't tell a full disk from a broken connection.
        if shutil.disk_usage(folder).free < total:
            raise OSError(errno.ENOSPC, f"it needs {total / 1e6:,.0f} MB")

        def count(received: int) -> None:
            advance(done + received, total)

        for name, size in sizes.items():
            hf_hub_download(repository, name, local_dir=folder, token=token, tqdm_class=_bar_calling(count))
            done += size


def _bar_calling(count: Callable[[int], None]) -> type[Any]:
    """The client reports only through a tqdm class. Xet makes two bars for a file, of which the foremost counts."""
    from tqdm.auto import tqdm

    class Relay(tqdm):  # type: ignore[type-arg]
        foremost = 0

        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*arguments, **{**options, "file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n or 0)
            Relay.foremost = max(Relay.foremost, int(self.n))
            count(Relay.foremost)

    return Relay


def _status(error: Exception) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _cause(error: Exception) -> str:
    from huggingface_hub.errors import OfflineModeIsEnabled

    if isinstance(error, KeywrightError):
        return str(error)
    if isinstance(error, OfflineModeIsEnabled):
        return f"unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE, {_OR_COPY}"
    if _status(error) in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return "the hub has no public model of that name; for a private one, set HF_TOKEN"
    return f"the hub is out of reach ({_status(error) or type(error).__name__}): connect to the network, {_OR_COPY}"


def _export(source: Path, folder: Path, progress: Progress) -> None:
    """In a process of its own, so that this one never holds torch and its memory."""
    with progress.task("Preparing the encoder for this CPU"):
        command = [sys.executable, "-P", "-m", "keywright.backends.onnx_export", str(source), str(folder)]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        for number in _OUT_OF_ROOM:
            if os.strerror(number) in cause:
                raise OSError(number, os.strerror(number))
        raise KeywrightError(f"can't convert the encoder in {source} to ONNX: {cause}")
