"""Hover text in either of LSP's formats. What a manuscript or a library says stays text in both."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from lsprotocol import types

from keywright.reports.plain import printable

# Only what could start markup or a link: Neovim shows the backslashes. VS Code drops those
# before brackets in a link's text, so the parenthesis that follows one is escaped too.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$@]|(?<=\])\(|&(?=#?\w+;)|:(?=//)|(?<=www)\.|^[#+=-]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")


def inert(message: str) -> str:
    """For a notification, in which VS Code makes a link of `[text](command:…)` and knows no escapes."""
    return printable(message).replace("](", "] (")


class PlainText:
    kind = types.MarkupKind.PlainText
    _line_break = "\n"

    def text(self, text: str) -> str:
        return printable(text)

    def strong(self, text: str, url: str | None = None) -> str:
        return self.text(text)

    def address(self, url: str | None) -> str:
        """A link's address, where its text can't carry it."""
        return url or ""

    def page(self, blocks: Iterable[Iterable[str]]) -> types.MarkupContent:
        paragraphs = (self._line_break.join(filter(None, lines)) for lines in blocks)
        return types.MarkupContent(self.kind, "\n\n".join(filter(None, paragraphs)))


class Markdown(PlainText):
    kind = types.MarkupKind.Markdown
    _line_break = "  \n"

    def text(self, text: str) -> str:
        return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))

    def strong(self, text: str, url: str | None = None) -> str:
        bold = f"**{self.text(text)}**"
        return f"[{bold}]({quote(url, safe='%/:?#=&+,;@~')})" if url else bold

    def address(self, url: str | None) -> str:
        return ""
