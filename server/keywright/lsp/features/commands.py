"""What code actions and VS Code's side view run. A KeywrightError from any of them is shown to the user."""

from contextlib import suppress

from lsprotocol import types

from keywright.check import Report
from keywright.errors import KeywrightError
from keywright.folders import cache_folder
from keywright.lsp import edits
from keywright.lsp.capabilities import capability
from keywright.lsp.features import citing
from keywright.lsp.features.papers import papers_of
from keywright.lsp.server import Checked, Server
from keywright.manuscript import KeywordList, add_keyword, insert_list

ADD_KEYWORD = "keywright.addKeyword"
APPLY = "keywright.apply"
CITE = "keywright.cite"
OPEN = "keywright.open"
SHOW_ENTRY = "keywright.showEntry"
UPDATE_LIBRARY = "keywright.updateLibrary"


async def apply(server: Server, planned: list[edits.Change]) -> None:
    await edits.apply(server, planned)


async def add(server: Server, uri: str, phrase: str) -> None:
    report = (await _checked(server, uri)).report
    manuscript, lists = report.manuscript, lists_to_add_to(report)
    added = add_keyword(manuscript, lists[0], phrase) if lists else insert_list(manuscript, [phrase])
    if not added:
        raise KeywrightError("there is no safe way to add to this keyword list: type the keyword in")
    await edits.apply(server, edits.changes(added, manuscript.sources))


def lists_to_add_to(report: Report) -> list[KeywordList]:
    return [each for each in report.manuscript.keyword_lists if report.assessment.suggests_for(each)]


async def cite(server: Server, uri: str, position: types.Position, paper_id: str) -> None:
    checked = await _checked(server, uri)
    match = next((each for each in papers_of(server, checked.watch).matches if each.paper.id == paper_id), None)
    if not match:
        raise KeywrightError("that paper is no longer among the nearest")
    offer = await citing.offer(server, checked, server.span(checked.source, position), match.paper)
    if offer.citation.file is None:
        await show_entry(server, offer.citation.entry)
    else:
        await edits.apply(server, edits.changes(offer.edits, offer.sources))


async def open_paper(server: Server, url: str) -> None:
    # A library's own file goes to the editor: the system might run it.
    if not await _show(server, url, external=url.lower().startswith(("http://", "https://"))):
        server.status.say(url)


async def show_entry(server: Server, entry: str) -> None:
    file = cache_folder() / "entry-to-copy.bib"
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(entry, encoding="utf-8")
        if await _show(server, file.as_uri(), external=False):
            return
    server.status.say(entry)


async def update_library(server: Server) -> None:
    changed = await server.libraries.update()
    server.status.say(f"updated {', '.join(changed)}" if changed else "the libraries are up to date")


async def _checked(server: Server, uri: str) -> Checked:
    if checked := await server.checked(uri):
        return checked
    raise KeywrightError("this file's manuscript has not been checked")


async def _show(server: Server, uri: str, *, external: bool) -> bool:
    if not capability(server, "window.show_document.support"):
        return False
    result = await server.window_show_document_async(types.ShowDocumentParams(uri, external, take_focus=True))
    return result.success
