"""Two requests beyond LSP, for VS Code's side view and report. Their types are in vscode-extension/src/protocol.ts."""

import asyncio
from typing import Any, Protocol

from lsprotocol import types

from keywright.check import Report
from keywright.lsp.features.papers import nearest, papers_of
from keywright.lsp.server import Server
from keywright.related import Match
from keywright.reports.outcome import Outcome
from keywright.scoring import Verdict


class Document(Protocol):
    uri: str


def overview(server: Server, params: Document) -> dict[str, Any] | None:
    """The last check, at once: `keywright/checked` tells the view when to ask again."""
    file = server.documents.path_of(params.uri)
    watch = server.watches.last(file) if file else None
    if not (watch and watch.report):
        return None
    assessment, papers = watch.report.assessment, papers_of(server, watch)
    return {
        "keywords": [_keyword(server, watch.report, verdict) for verdict in assessment.verdicts],
        "suggestions": [{"text": each.text, "score": each.score} for each in assessment.suggestions],
        "papers": [_paper(match) for match in papers.matches],
        "remark": papers.remark,
    }


async def report(server: Server, params: Document) -> str | None:
    from keywright.reports import html

    checked = await server.checked(params.uri)
    if not checked:
        return None
    await nearest(server, checked.watch)
    return await asyncio.to_thread(html.render, [Outcome.of(checked.report, checked.watch.related)])


def _keyword(server: Server, report: Report, verdict: Verdict) -> dict[str, Any]:
    span = verdict.keyword.span
    finding = next((each for each in report.findings_on(verdict.keyword) if each.severity != "hint"), None)
    where = server.documents.range(report.manuscript.sources[span.file].text, span)
    return {
        "text": verdict.keyword.text,
        "score": verdict.score,
        "reason": finding.message if finding else verdict.reason,
        "flagged": finding.severity if finding else None,
        "location": types.Location(server.documents.uri_of(span.file), where),
    }


def _paper(match: Match) -> dict[str, Any]:
    paper = match.paper
    facts = {"id": paper.id, "title": paper.title, "byline": paper.byline, "url": paper.url}
    return facts | {"similarity": match.similarity, "cited": match.cited}
