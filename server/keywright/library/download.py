"""Fetching a library's BibTeX file, unless it is unchanged."""

from collections.abc import Mapping
from pathlib import Path

import httpx

from keywright import __version__
from keywright.errors import KeywrightError
from keywright.progress import Progress

LARGEST_DOWNLOAD = 4 * 1024**3

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


def download(url: str, target: Path, known: Mapping[str, str], progress: Progress) -> dict[str, str] | None:
    """Returns the file's validators, or None if the `known` ones still hold."""
    headers = {condition: known[name] for name, condition in _CONDITIONS.items() if name in known}
    headers["User-Agent"] = f"keywright/{__version__}"
    # Saved as sent, and unpacked when read: there, unlike in httpx, a gzip stream that ends early is an error.
    headers["Accept-Encoding"] = "gzip"
    try:
        with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=30) as response:
            if response.status_code == httpx.codes.NOT_MODIFIED and known:
                return None
            if response.status_code != httpx.codes.OK:
                raise KeywrightError(f"the server answered {response.status_code} {response.reason_phrase}")
            _save(response, target, progress)
            return {name: response.headers[name] for name in _CONDITIONS if name in response.headers}
    except (httpx.RemoteProtocolError, httpx.ReadError, httpx.ReadTimeout) as error:
        raise KeywrightError(f"the download was cut short ({error})") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise KeywrightError(f"the server can't be reached ({error or type(error).__name__})") from error


def _save(response: httpx.Response, target: Path, progress: Progress) -> None:
    total = int(response.headers.get("content-length", 0)) or None
    with progress.task(f"Downloading {Path(response.url.path).name}") as advance, target.open("wb") as file:
        for block in response.iter_raw():
            if max(total or 0, response.num_bytes_downloaded) > LARGEST_DOWNLOAD:
                raise KeywrightError(f"it is larger than {LARGEST_DOWNLOAD // 1024**3} GB, which is the limit")
            file.write(block)
            advance(response.num_bytes_downloaded, total)
