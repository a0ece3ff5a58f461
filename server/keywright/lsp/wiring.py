"""Which feature answers which message."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from lsprotocol import types

from keywright.errors import KeywrightError
from keywright.lsp.features import actions, commands, completion, hover, inlay_hints, lifetime, overview, sync
from keywright.lsp.server import Server
from keywright.settings import DeviceChoice

_Command = Callable[..., Awaitable[None]]

_FEATURES: dict[str, Callable[..., Any]] = {
    types.INITIALIZE: lifetime.initialize,
    types.INITIALIZED: lifetime.initialized,
    types.SHUTDOWN: lifetime.shutdown,
    types.EXIT: lifetime.exit_,
    types.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
    types.TEXT_DOCUMENT_DID_SAVE: sync.did_touch_disk,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: sync.did_touch_disk,
    types.TEXT_DOCUMENT_HOVER: hover.hover,
    types.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
    types.CODE_ACTION_RESOLVE: actions.resolve,
    types.TEXT_DOCUMENT_COMPLETION: completion.completion,
    types.TEXT_DOCUMENT_INLAY_HINT: inlay_hints.inlay_hints,
    "keywright/overview": overview.overview,
    "keywright/report": overview.report,
}
_OPTIONS = {types.TEXT_DOCUMENT_CODE_ACTION: actions.OPTIONS, types.TEXT_DOCUMENT_COMPLETION: completion.OPTIONS}
_COMMANDS: dict[str, _Command] = {
    commands.ADD_KEYWORD: commands.add,
    commands.APPLY: commands.apply,
    commands.CITE: commands.cite,
    commands.OPEN: commands.open_paper,
    commands.SHOW_ENTRY: commands.show_entry,
    commands.UPDATE_LIBRARY: commands.update_library,
}


def build_server(device: DeviceChoice | None) -> Server:
    server = Server(device)
    for method, handler in _FEATURES.items():
        server.feature(method, _OPTIONS.get(method))(handler)
    for name, command in _COMMANDS.items():
        server.command(name)(_explaining(command))
    return server


def _explaining(command: _Command) -> _Command:
    @wraps(command)
    async def run(server: Server, *arguments: object) -> None:
        try:
            await command(server, *arguments)
        except KeywrightError as error:
            server.status.say(str(error), types.MessageType.Warning)

    return run
