"""The state that all features share."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage

from keywright import __version__
from keywright.check import Report
from keywright.lsp.diagnostics import Publisher
from keywright.lsp.documents import Documents
from keywright.lsp.libraries import Libraries
from keywright.lsp.models import ModelLoader
from keywright.lsp.status import Status
from keywright.lsp.watch import Services, Watch
from keywright.lsp.watches import Watches
from keywright.manuscript import Source, Span
from keywright.settings import DeviceChoice

PATIENCE = 8.0
"""How long a request waits for a check or a search. Emacs stands still meanwhile, and gives up after ten seconds."""


@dataclass(frozen=True)
class Checked:
    """An open file, and the check of its manuscript as it is now."""

    watch: Watch
    report: Report
    source: Source


class _Protocol(LanguageServerProtocol):
    def handle_message(self, message: RPCMessage) -> None:
        super().handle_message(message)
        # pygls 3.0 would keep a future for each notification, and so for each keystroke, for ever.
        self._request_futures = {key: future for key, future in self._request_futures.items() if not future.done()}


class Server(LanguageServer):
    def __init__(self, device: DeviceChoice | None) -> None:
        # pygls also breaks lines at form feeds, so its incremental sync would drift from the editor's text.
        super().__init__("keywright", __version__, types.TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        self.is_shut_down = False
        self.documents = Documents(self)
        self.status = Status(self)
        self.models = ModelLoader(device, self.status)
        self.libraries = Libraries(self.status, on_change=lambda: self.watches.search_again())
        publisher = Publisher(self, self.documents, self.status)
        self.watches: Watches = Watches(
            Services(self.documents, self.status, self.models, self.libraries),
            on_change=lambda files: publisher.publish(self.watches, files),
        )

    async def checked(self, uri: str, patience: float | None = PATIENCE) -> Checked | None:
        """None for a file in no manuscript, or one that can't be checked yet."""
        path = self.documents.path_of(uri)
        buffer = self.documents.buffers.get(path) if path else None
        if not (path and buffer):
            return None
        watch = None
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                watch = await self.watches.current(path)
        if self.documents.buffers.get(path) is not buffer:
            # The request's positions are in a text that is gone.
            raise JsonRpcContentModified
        if not (watch and watch.report and path in watch.sources):
            return None
        return Checked(watch, watch.report, watch.sources[path])

    def span(self, source: Source, start: types.Position, end: types.Position | None = None) -> Span:
        return Span(source.path, *(self.documents.offset(source.text, each) for each in (start, end or start)))


def touches(cursor: Span) -> Callable[[Span], bool]:
    """A cursor just after a word is still on it."""
    return lambda span: span.file == cursor.file and span.start <= cursor.end and cursor.start <= span.end
