"""Following the editor's buffers."""

from lsprotocol import types

from keywright.lsp.server import Server


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    if file := server.documents.put(document.uri, document.version, document.text):
        server.watches.opened(file)


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    for change in params.content_changes[-1:]:  # Each holds the whole text.
        if file := server.documents.put(document.uri, document.version, change.text):
            server.watches.changed(file)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    if file := server.documents.close(params.text_document.uri):
        server.watches.closed(file)


def did_touch_disk(server: Server, params: object) -> None:
    server.watches.look_at_disk()
