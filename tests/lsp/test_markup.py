import html
import re

import pyromark
from hypothesis import given
from hypothesis import strategies as st

from keywright.lsp.markup import Markdown, inert

PIECES = [*"\\`*_[]()<>!#+-=|~$&;.:/ \n1a", "&amp;", "&#35;", "12. ", "http://a.b", "<b>", "    ", "---"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_escaped_text_renders_as_itself(text):
    markup = Markdown()
    page = markup.page([["First line", markup.text(text)], [markup.text(text)]])
    rendered = re.sub(r"</?p>|<br />", "", pyromark.html(page.value, options=pyromark.Options.ENABLE_STRIKETHROUGH))
    assert "<" not in rendered
    assert html.unescape(rendered).split() == ["First", "line", *text.split(), *text.split()]


def test_a_notification_holds_no_link():
    assert "](" not in inert("unknown key [click](command:workbench.action.quit)")
