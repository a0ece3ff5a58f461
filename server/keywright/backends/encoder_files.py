"""Getting an encoder's files ready, once."""

import errno
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from keywright.backends.encoder import ENGLISH
from keywright.backends.hub import download
from keywright.backends.tokenizer import TOKENIZER
from keywright.errors import KeywrightError
from keywright.folders import data_folder
from keywright.progress import Progress

ONNX_MODEL = "onnx/model_quantized.onnx"

_READY_INT8 = {ENGLISH: "Xenova/all-MiniLM-L6-v2"}
# No code and no pickles: a project's settings may choose the encoder.
_WEIGHTS = "model.safetensors"
_BESIDE_WEIGHTS = ["*.json", "vocab.txt", "*.model"]
_SOURCE = "source"
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class DamagedError(KeywrightError):
    def __init__(self, folder: Path) -> None:
        mend = "delete that folder to fetch it again" if folder.is_relative_to(data_folder()) else "train it again"
        super().__init__(f"the encoder in {folder} is damaged: {mend}")


def onnx_folder(name: str, progress: Progress) -> Path:
    """The folder with an encoder's int8 model and tokenizer. `name` is a hub name or an absolute folder."""

    def fill(folder: Path) -> None:
        if name in _READY_INT8:
            download(_READY_INT8[name], ONNX_MODEL, [TOKENIZER], folder, progress)
        else:
            _export(torch_folder(name, progress), folder, progress)
            _replace_earlier_exports(name, folder)

    return _prepared(_folder(name, "onnx"), fill)


def torch_folder(name: str, progress: Progress) -> Path:
    """The folder that sentence-transformers loads."""
    if Path(name).is_absolute():
        return Path(name)
    return _prepared(_folder(name, "torch"), lambda to: download(name, _WEIGHTS, _BESIDE_WEIGHTS, to, progress))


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


def _replace_earlier_exports(name: str, folder: Path) -> None:
    """Or each training of a local encoder would leave one behind."""
    for mark in list(folder.parents[1].glob(f"local-*/onnx/{_SOURCE}")):
        if mark.read_bytes() == os.fsencode(name):
            shutil.rmtree(mark.parents[1], ignore_errors=True)
    (folder / _SOURCE).write_bytes(os.fsencode(name))
