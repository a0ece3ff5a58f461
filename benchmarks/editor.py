"""Timing the real server as an editor sees it."""

import asyncio
import re
import sys
import time
from contextlib import asynccontextmanager

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

ANSWERED = re.compile("https://|Nothing")
TITLE = types.Position(1, 12)
KEYWORD = types.Position(2, 13)


class Editor:
    def __init__(self):
        self.client = LanguageClient("benchmark", "1")
        self.versions = {}
        self.citations_offered = 0
        self.published = asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.published.put_nowait(params))

    @classmethod
    @asynccontextmanager
    async def started(cls, folder):
        editor = cls()
        await editor.client.start_io(sys.executable, "-m", "keywright", "serve")
        await editor.client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri())
        )
        editor.client.initialized(types.InitializedParams())
        yield editor
        await editor.client.shutdown_async(None)
        editor.client.exit(None)
        await editor.client.stop()

    def write(self, path, text):
        """Open the file with this text, or change it to that."""
        uri = path.as_uri()
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        if version == 1:
            item = types.TextDocumentItem(uri, "", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            document = types.VersionedTextDocumentIdentifier(version=version, uri=uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, path):
        del self.versions[path.as_uri()]
        document = types.TextDocumentIdentifier(path.as_uri())
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def seconds_to_diagnostics(self, path, text):
        start = time.perf_counter()
        self.write(path, text)
        while True:
            published = await asyncio.wait_for(self.published.get(), 120)
            if (published.uri, published.version) == (path.as_uri(), self.versions[path.as_uri()]):
                return time.perf_counter() - start

    async def wait_for_papers(self, path):
        """Until the library has been searched: the hover on the title then lists papers, or says that none is near."""
        params = types.HoverParams(types.TextDocumentIdentifier(path.as_uri()), TITLE)
        async with asyncio.timeout(120):
            while not ANSWERED.search(str(await self.client.text_document_hover_async(params))):
                await asyncio.sleep(0.05)

    async def seconds_to_answers(self, path):
        """Of two hovers, the code actions and completion."""
        client, document = self.client, types.TextDocumentIdentifier(path.as_uri())
        actions = types.CodeActionParams(document, types.Range(KEYWORD, KEYWORD), types.CodeActionContext([]))
        seconds = []
        for request, params in (
            (client.text_document_hover_async, types.HoverParams(document, TITLE)),
            (client.text_document_hover_async, types.HoverParams(document, KEYWORD)),
            (client.text_document_code_action_async, actions),
            (client.text_document_completion_async, types.CompletionParams(document, KEYWORD)),
        ):
            start = time.perf_counter()
            await request(params)
            seconds.append(time.perf_counter() - start)
        return seconds

    async def seconds_to_citations(self, path, line):
        place = types.Position(line, 100)
        document = types.TextDocumentIdentifier(path.as_uri())
        start = time.perf_counter()
        actions = await self.client.text_document_code_action_async(
            types.CodeActionParams(document, types.Range(place, place), types.CodeActionContext([]))
        )
        self.citations_offered += len(actions)
        return time.perf_counter() - start

    async def seconds_to_report(self, path):
        start = time.perf_counter()
        assert await self.client.protocol.send_request_async("keywright/report", {"uri": path.as_uri()})
        return time.perf_counter() - start

    @property
    def megabytes(self):
        return psutil.Process(self.client._server.pid).memory_info().rss / 2**20
