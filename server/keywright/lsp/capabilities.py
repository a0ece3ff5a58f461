"""What the editor said that it can do."""

from operator import attrgetter
from typing import Any

from pygls.lsp.server import LanguageServer


def capability(server: LanguageServer, name: str) -> Any:
    """`name` is dotted, such as "window.show_document.support". None if the editor left any level out."""
    try:
        return attrgetter(name)(server.client_capabilities)
    except AttributeError:
        return None
