"""A local model hub, and a command line that runs out of room or is interrupted."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from keywright.backends.encoder import ENGLISH
from keywright.backends.encoder_files import ONNX_MODEL, onnx_folder
from keywright.backends.tokenizer import TOKENIZER
from keywright.progress import SILENT

from .drafts import Result

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, limits or terminals")


@dataclass
class Hub:
    """It has the English encoder, under any name."""

    files: dict
    variables: dict = field(default_factory=dict)
    """What points keywright at it."""
    requests: list = field(default_factory=list)
    claimed_size: int | None = None
    valid_token: str | None = None
    """Makes the model private."""


@contextmanager
def serving_hub(client_folder):
    real = onnx_folder(ENGLISH, SILENT)
    hub = Hub({name: (real / name).read_bytes() for name in (TOKENIZER, ONNX_MODEL)})

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            hub.requests.append((self.path, self.headers))
            listing = {"id": "a/model", "siblings": [{"rfilename": name} for name in hub.files]}
            body = hub.files.get(self.path.partition("/resolve/main/")[2], json.dumps(listing).encode())
            allowed = self.headers["Authorization"] == (hub.valid_token and f"Bearer {hub.valid_token}")
            self.send_response(200 if allowed else 401)
            self.send_header("Content-Length", (self.command == "HEAD" and hub.claimed_size) or len(body))
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *arguments: None  # A client whose disk is full hangs up.
        hub.variables = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(client_folder),
            "HF_TOKEN": "",
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        server.shutdown()


def started(folder, *arguments, room=None, **variables):
    """With `room`, no file can grow past so many bytes, and writes fail much as on a full disk."""
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))" if room is not None else ""
    program = f"{limit}\nfrom keywright.cli import main\nraise SystemExit(main())"
    command = [sys.executable, "-c", program, *map(str, arguments)]
    variables["PYTHONDONTWRITEBYTECODE"] = 1  # Under that limit, Python 3.11 would leave bytecode that is cut short.
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, cwd=folder, env=environment, **pipes)


def finished(folder, *arguments, **options):
    with started(folder, *arguments, **options) as process:
        out, err = process.communicate()
    return Result(process.returncode, out, err)


def complaint(result):
    """The one line with which a command failed."""
    assert (result.status, "Traceback" in result.err) == (2, False), result.err
    return result.err.splitlines()[-1]
