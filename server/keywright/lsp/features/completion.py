"""Completing a keyword with the suggestions."""

from lsprotocol import types

from keywright.lsp.server import Server
from keywright.manuscript import Manuscript, complete_keyword

OPTIONS = types.CompletionOptions(trigger_characters=[",", ";"])


async def completion(server: Server, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    """It comes in the middle of typing, so the last check's suggestions are fitted to the text as it is now."""
    file = server.documents.path_of(params.text_document.uri)
    watch = server.watches.last(file) if file else None
    if not (file and watch and (report := watch.report)):
        return None
    if not any(declared.span.file == file for declared in report.manuscript.keyword_lists):
        return None
    manuscript = report.manuscript if watch.is_current else (await watch.read()).manuscript
    if not isinstance(manuscript, Manuscript) or file not in manuscript.sources:
        return None
    text = manuscript.sources[file].text
    offset = server.documents.offset(text, params.position)
    return [
        types.CompletionItem(
            label=suggestion.text,
            kind=types.CompletionItemKind.Value,
            detail=f"score {suggestion.score:.2f}",
            sort_text=f"{rank:02}",
            filter_text=edit.text,
            text_edit=types.TextEdit(server.documents.range(text, edit.span), edit.text),
        )
        for rank, suggestion in enumerate(report.assessment.suggestions)
        if (edit := complete_keyword(manuscript, file, offset, suggestion.text))
    ] or None
