"""A real server process with the real models, driven by pytest-lsp as one of the real editors."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import psutil
import pytest
import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

DATA = Path(__file__).with_name("data")
SERVER = [sys.executable, "-m", "keywright", "serve", "--stdio"]
PATIENCE = 120  # Only a failing test waits this long, or the first one while the encoder is downloaded.
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Document:
    """An editor's buffer. It counts positions for itself, so that it can't share a mistake with the server."""

    def __init__(self, editor, uri, text):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        self.id = types.TextDocumentIdentifier(uri)

    def change(self, text):
        self.text, self.version = text, self.version + 1
        self.editor.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
        )

    def replace(self, old, new):
        assert old in self.text
        self.change(self.text.replace(old, new, 1))

    def close(self):
        del self.editor.documents[self.uri]
        self.editor.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    def at(self, words):
        """The position where `words` start, or where the | in them stands."""
        before = self.text[: self.text.index(words.replace("|", "")) + max(0, words.find("|"))]
        codec, width = UNITS[self.editor.encoding]
        return types.Position(before.count("\n"), len(before.rpartition("\n")[2].encode(codec)) // width)

    def offset(self, position):
        *above, line = f"{self.text}\n".split("\n")[: position.line + 1]
        codec, width = UNITS[self.editor.encoding]
        return sum(len(each) + 1 for each in above) + len(
            line.encode(codec)[: position.character * width].decode(codec)
        )

    def under(self, span):
        return self.text[self.offset(span.start) : self.offset(span.end)]

    def apply(self, edits):
        text = self.text
        for edit in sorted(edits, key=lambda edit: self.offset(edit.range.start))[::-1]:
            text = text[: self.offset(edit.range.start)] + edit.new_text + text[self.offset(edit.range.end) :]
        self.change(text)

    @property
    def diagnostics(self):
        """Those of the present text, or None while there are none yet."""
        last = next((each for each in reversed(self.editor.published) if each.uri == self.uri), None)
        return last.diagnostics if last and last.version == self.version else None

    async def underlines(self, *expected, rule="weak-keyword"):
        """Wait until the rule underlines exactly this, and return its diagnostics."""

        def found():
            return [each for each in self.diagnostics if each.code == rule]

        await self.editor.until(
            lambda: self.diagnostics is not None and [self.under(each.range) for each in found()] == list(expected)
        )
        return found()

    async def hover(self, words):
        hover = await self.editor.client.text_document_hover_async(types.HoverParams(self.id, self.at(words)))
        return hover and hover.contents.value

    async def hover_showing(self, words, expected):
        async with asyncio.timeout(PATIENCE):
            while expected not in (shown := await self.hover(words) or ""):
                await asyncio.sleep(0.05)
        return shown

    async def actions(self, words, **context):
        cursor = types.Range(self.at(words), self.at(words))
        params = types.CodeActionParams(self.id, cursor, types.CodeActionContext([], **context))
        return list(await self.editor.client.text_document_code_action_async(params))

    async def action(self, words, title):
        actions = await self.actions(words)
        matching = [action for action in actions if title in action.title]
        assert matching, [action.title for action in actions]
        return matching[0]


class Editor:
    def __init__(self):
        self.documents, self.published, self.notifications = {}, [], []
        self.client = pytest_lsp.LanguageClient()
        register_lsp_features(
            self.client,
            DEFAULT_CLIENT_FEATURES
            | {
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda params: self.published.append(params),
                types.WORKSPACE_APPLY_EDIT: lambda params: self.apply(params.edit),
                types.WORKSPACE_INLAY_HINT_REFRESH: lambda params: None,
                "keywright/status": lambda params: self.notifications.append(params),
                "keywright/checked": lambda params: None,
            },
        )

    async def start(self, folder, name, environment, options=None):
        await self.client.start_io(*SERVER, env=os.environ | environment)
        self.process = self.client._server
        result = await self.client.initialize_session(
            types.InitializeParams(
                capabilities=pytest_lsp.client_capabilities(name),
                client_info=types.ClientInfo("Eglot" if name == "emacs" else name),
                workspace_folders=[types.WorkspaceFolder(folder.as_uri(), folder.name)],
                initialization_options=options,
            )
        )
        self.offered = result.capabilities
        self.encoding = self.offered.position_encoding

    def open(self, file, text=None):
        uri = file if isinstance(file, str) else file.as_uri()
        text = file.read_bytes().decode() if text is None else text
        self.documents[uri] = Document(self, uri, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "", 1, text)))
        return self.documents[uri]

    def apply(self, edit):
        changes = [
            (each.text_document.uri, each.text_document.version, each.edits) for each in edit.document_changes or ()
        ]
        for uri, version, edits in changes or [(uri, None, edits) for uri, edits in edit.changes.items()]:
            document = self.documents.get(uri) or self.open(Path(to_fs_path(uri)))
            assert version in (None, document.version)
            document.apply(edits)
        return types.ApplyWorkspaceEditResult(applied=True)

    async def choose(self, action):
        if isinstance(action, types.Command):
            await self.run(action.command, *action.arguments)
            return
        if action.data:
            action = await self.client.code_action_resolve_async(action)
        if action.edit:
            self.apply(action.edit)

    async def run(self, command, *arguments):
        await self.client.workspace_execute_command_async(types.ExecuteCommandParams(command, list(arguments)))

    def codes(self, file):
        """The rules last published for a file, open or not."""
        last = next((each for each in reversed(self.published) if each.uri == file.as_uri()), None)
        return last and [diagnostic.code for diagnostic in last.diagnostics]

    @property
    def messages(self):
        return [message.message for message in self.client.messages]

    @property
    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await asyncio.sleep(0.005)
        except TimeoutError:
            pytest.fail(f"still waiting, after {self.published[-2:]} and {self.messages}")


@pytest.fixture
def project(tmp_path):
    """A folder with paper.tex, whose one weak keyword is "medieval pottery", and its empty bibliography."""
    folder = tmp_path / "project"
    folder.mkdir()
    shutil.copy(DATA / "paper.tex", folder)
    (folder / "references.bib").write_text("% References\n")
    return folder


@pytest.fixture
def anthology(tmp_path):
    return Path(shutil.copy(DATA / "library.bib", tmp_path))


@pytest.fixture(scope="session")
def stocked_home(tmp_path_factory, isolated):
    """A data folder that servers share, so that only the first builds the library."""
    folder = tmp_path_factory.mktemp("stocked")
    (folder / "encoders").symlink_to(isolated / "encoders", target_is_directory=True)
    return folder


@pytest.fixture
async def launch(project, stocked_home):
    editors = []

    async def launch(name="neovim", *, folder=project, options=None, **environment):
        defaults = {"KEYWRIGHT_HOME": stocked_home, "KEYWRIGHT_ACL_URL": DATA / "library.bib"}
        editors.append(Editor())
        await editors[-1].start(
            folder, name, {key: str(value) for key, value in (defaults | environment).items()}, options
        )
        return editors[-1]

    yield launch
    for editor in editors:
        if editor.process.returncode is None:
            await editor.client.shutdown_session()
        await editor.client.stop()


@pytest.fixture
async def editor(launch):
    return await launch()


@pytest.fixture
async def paper(editor, project):
    """The paper, open and checked."""
    document = editor.open(project / "paper.tex")
    await document.underlines("medieval pottery")
    return document
