"""Citing a paper at the cursor: the command in the text, and the entry in a bibliography."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from keywright.errors import KeywrightError
from keywright.library import Paper
from keywright.lsp.server import PATIENCE, Checked, Server, touches
from keywright.lsp.watch import PAPERS_SHOWN
from keywright.manuscript import Edit, Passage, Source, Span, insert_citation
from keywright.related import Citation, plan_citation


@dataclass(frozen=True)
class Offer:
    paper: Paper
    citation: Citation
    edits: tuple[Edit, ...]
    """Empty where a citation can't stand."""
    sources: Mapping[Path, Source]


async def offers(server: Server, checked: Checked, cursor: Span) -> list[Offer]:
    """For the papers nearest to the paragraph under the cursor."""
    paragraph = _paragraph_at(checked, cursor)
    if not (paragraph and checked.watch.related):
        return []
    manuscript, settings, buffers = checked.report.manuscript, checked.watch.settings, server.documents.texts()

    def find() -> list[Offer]:
        finder = server.models.get(settings).finder
        related = finder.related_to_text(paragraph.text, settings, top=PAPERS_SHOWN, manuscript=manuscript)
        return [_plan(checked, paragraph, cursor, match.paper, buffers) for match in related.near]

    return [offer for offer in await asyncio.wait_for(asyncio.to_thread(find), PATIENCE) if offer.edits]


async def offer(server: Server, checked: Checked, cursor: Span, paper: Paper) -> Offer:
    """For a paper that the author chose."""
    if paragraph := _paragraph_at(checked, cursor):
        planned = await asyncio.to_thread(_plan, checked, paragraph, cursor, paper, server.documents.texts())
        if planned.edits:
            return planned
    raise KeywrightError("put the cursor in a paragraph, where the citation should stand")


def _paragraph_at(checked: Checked, cursor: Span) -> Passage | None:
    under_cursor = touches(cursor)
    return next((each for each in checked.report.manuscript.paragraphs() if under_cursor(each.span)), None)


def _plan(checked: Checked, paragraph: Passage, cursor: Span, paper: Paper, buffers: Mapping[Path, str]) -> Offer:
    manuscript = checked.report.manuscript
    citation = plan_citation(manuscript, paper, checked.watch.project, buffers)
    edits = insert_citation(manuscript, cursor.file, min(cursor.end, paragraph.span.end), citation.key)
    if edits and citation.edit and citation.source:
        sources = {**manuscript.sources, citation.edit.span.file: citation.source}
        return Offer(paper, citation, (*edits, citation.edit), sources)
    return Offer(paper, citation, edits, manuscript.sources)
