"""Handing edits to the editor, only ever for the very text that they were made for."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from lsprotocol import types

from keywright.errors import KeywrightError
from keywright.lsp.capabilities import capability
from keywright.lsp.documents import Buffer
from keywright.lsp.server import Server
from keywright.manuscript import Edit, LineIndex, Source, Span, read_source


@dataclass(frozen=True)
class Change:
    """An edit, as plain data that the editor holds until the user chooses it."""

    file: str
    digest: str
    start: int
    end: int
    text: str


def changes(edits: Iterable[Edit], sources: Mapping[Path, Source]) -> list[Change]:
    return [
        Change(str(span.file), _digest(sources[span.file].text), span.start, span.end, text)
        for span, text in ((edit.span, edit.text) for edit in edits)
    ]


def to_json(planned: Iterable[Change]) -> list[dict[str, Any]]:
    return [asdict(change) for change in planned]


def are_versioned(server: Server) -> bool:
    """Whether the editor takes edits that name the version of the buffer that they are for."""
    return bool(capability(server, "workspace.workspace_edit.document_changes"))


def workspace_edit(server: Server, planned: Iterable[Change]) -> types.WorkspaceEdit:
    """One edit for all files, which editors undo as one. Refuses if any file is not as it was."""
    edits: dict[Path, list[types.TextEdit]] = {}
    for change in planned:
        edits.setdefault(Path(change.file), []).append(_text_edit(server, change))
    documents = server.documents
    if not are_versioned(server):
        return types.WorkspaceEdit(changes={documents.uri_of(file): its for file, its in edits.items()})
    versions = {file: buffer.version for file, buffer in documents.buffers.items()}
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(documents.uri_of(file), versions.get(file)), its
            )
            for file, its in edits.items()
        ]
    )


async def apply(server: Server, planned: Iterable[Change]) -> None:
    params = types.ApplyWorkspaceEditParams(workspace_edit(server, planned), label="Keywright")
    result = await server.workspace_apply_edit_async(params)
    if not result.applied:
        raise KeywrightError(f"the editor didn't make the edit: {result.failure_reason or 'it gave no reason'}")


def _text_edit(server: Server, change: Change) -> types.TextEdit:
    file = Path(change.file)
    buffer = server.documents.buffers.get(file)
    text = buffer.text if buffer else read_source(file).text
    _refuse_if_garbled(file, buffer)
    if _digest(text) != change.digest:
        raise KeywrightError(f"{file.name} has changed, so nothing was edited: ask for the action again")
    # Emacs hides a file's carriage returns and adds them again on saving; other editors convert what we send.
    new_text = change.text.replace("\r\n", "\n") if server.documents.for_emacs and not buffer else change.text
    return types.TextEdit(server.documents.range(text, Span(file, change.start, change.end)), new_text)


def _refuse_if_garbled(file: Path, buffer: Buffer | None) -> None:
    """The editor may have taken, or would take, the file for UTF-8 when it isn't. Saving would then ruin it."""
    if buffer and not ("\ufffd" in buffer.text and file.exists()):
        return
    source = read_source(file)
    if not source.intact:
        line = LineIndex(source.text).position(source.text.index("\ufffd"))[0] + 1
        raise KeywrightError(f"{file.name} has a byte of another encoding in line {line}: retype that, and save")
    if not (source.text.isascii() or source.encoding.startswith("utf")):
        raise KeywrightError(f"{file.name} is not UTF-8: open it in its own encoding, and ask for the action again")


@lru_cache(maxsize=2)  # Each of the actions on offer names the same thesis.
def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
