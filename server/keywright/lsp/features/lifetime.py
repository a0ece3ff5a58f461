"""From `initialize` to a prompt end, however the client leaves."""

import asyncio
import os
from contextlib import suppress
from typing import NoReturn

import psutil
from lsprotocol import types

from keywright.lsp.server import Server

_HEARTBEAT = 1.0


def initialize(server: Server, params: types.InitializeParams) -> None:
    options = params.initialization_options
    server.status.notifies = isinstance(options, dict) and options.get("notifications") is True
    server.documents.for_emacs = params.client_info is not None and params.client_info.name in ("Eglot", "emacs")
    # Only an ancestor: an editor outside our container has a process id that means nothing here.
    _beat(server, next((each for each in psutil.Process().parents() if each.pid == params.process_id), None))


def initialized(server: Server, params: types.InitializedParams) -> None:
    server.status.send()


def shutdown(server: Server, params: None) -> None:
    server.is_shut_down = True
    server.watches.close()


def exit_(server: Server, params: None) -> None:
    leave(0 if server.is_shut_down else 1)


def leave(code: int) -> NoReturn:
    """End now. A normal exit would wait for a download in another thread, and every store survives a kill."""
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(code)


def _beat(server: Server, client: psutil.Process | None) -> None:
    asyncio.get_running_loop().call_later(_HEARTBEAT, _beat, server, client)
    # Our stdin outlives a dead editor when another of its children holds the pipe.
    if client and not _is_alive(client):
        leave(1)
    if not server.is_shut_down:
        server.watches.look_at_disk()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
