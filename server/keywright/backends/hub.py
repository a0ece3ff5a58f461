"""Downloading from the Hugging Face hub, which learns a model's name and nothing of a manuscript."""

import errno
import io
import shutil
from collections.abc import Callable, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal

from keywright.errors import KeywrightError
from keywright.progress import Progress

_OR_COPY = "or run `keywright setup` on a connected machine and copy its data folder here"


def download(repository: str, weights: str, patterns: Sequence[str], folder: Path, progress: Progress) -> None:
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
