"""The server as a process: its streams, its log and its signals."""

import asyncio
import gc
import logging
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO, NoReturn

from pygls.exceptions import JsonRpcContentModified
from pygls.io_ import StdinAsyncReader, StdoutWriter, run_async

from keywright.lsp.features.lifetime import leave
from keywright.lsp.memory import share_one_heap
from keywright.lsp.wiring import build_server
from keywright.settings import DeviceChoice
from keywright.streams import claim_stdin, claim_stdout


def serve(device: DeviceChoice | None = None) -> NoReturn:
    """Speak LSP on stdio until the client leaves. Without `device`, each manuscript's settings choose."""
    incoming, output = claim_stdin(), claim_stdout()
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_news)
    # A request takes the GIL back from a running check several times, and each time waits this long.
    sys.setswitchinterval(0.0005)
    # Every thread stands still for a full collection, which would otherwise walk all that was imported.
    gc.freeze()
    share_one_heap()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, frame: leave(128 + number))
    asyncio.run(_converse(device, incoming, output))


def _is_news(record: logging.LogRecord) -> bool:
    """pygls logs each request that is cancelled too late or outrun by an edit, which happens all day."""
    outrun = record.exc_info and record.exc_info[0] is JsonRpcContentModified
    return record.levelno >= logging.ERROR and not outrun


async def _converse(device: DeviceChoice | None, incoming: BinaryIO, output: BinaryIO) -> NoReturn:
    server = build_server(device)
    server.protocol.set_writer(StdoutWriter(output))
    # Not `start_io`, which on leaving waits for every thread.
    await run_async(threading.Event(), StdinAsyncReader(incoming, ThreadPoolExecutor(1)), server.protocol)
    leave(0)
