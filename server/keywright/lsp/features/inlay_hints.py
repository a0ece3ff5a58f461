"""Each keyword's score, after the keyword."""

from lsprotocol import types

from keywright.lsp.server import Server, touches


async def inlay_hints(server: Server, params: types.InlayHintParams) -> list[types.InlayHint]:
    # No one waits for hints, and Eglot wouldn't ask again.
    checked = await server.checked(params.text_document.uri, patience=None)
    if not checked:
        return []
    in_view = touches(server.span(checked.source, params.range.start, params.range.end))
    return [
        types.InlayHint(
            position=server.documents.position(checked.source.text, verdict.keyword.span.end),
            label=f"{verdict.score:.2f}",
            tooltip=f"Keyword score: {verdict.reason}",
            padding_left=True,
        )
        for verdict in checked.report.assessment.verdicts
        if verdict.score is not None and in_view(verdict.keyword.span)
    ]
