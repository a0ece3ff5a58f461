"""Hover: the verdict on a keyword, and the nearest papers on the title and the abstract."""

from collections.abc import Sequence
from textwrap import shorten

from lsprotocol import types

from keywright.lsp.capabilities import capability
from keywright.lsp.features.papers import Papers, front_matter, nearest
from keywright.lsp.markup import Markdown, PlainText
from keywright.lsp.server import Server, touches
from keywright.related import Match
from keywright.rules.wording import counted
from keywright.scoring import Standing, Verdict

_BARS = "▁▂▃▄▅▆▇█"
_FULL_BAR = 0.6
"""A cosine that few phrases pass. On one scale for all keywords, an off-topic one lies flat."""

_ABSTRACT_START = 160


async def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    checked = await server.checked(params.text_document.uri)
    if not checked:
        return None
    under_cursor = touches(server.span(checked.source, params.position))
    formats = capability(server, "text_document.hover.content_format") or ()
    markup = Markdown() if types.MarkupKind.Markdown in formats[:1] else PlainText()
    for verdict in checked.report.assessment.verdicts:
        if under_cursor(verdict.keyword.span):
            where = server.documents.range(checked.source.text, verdict.keyword.span)
            return types.Hover(markup.page(_verdict(verdict, markup)), where)
    if any(map(under_cursor, front_matter(checked.report.manuscript))):
        return types.Hover(markup.page(_papers(await nearest(server, checked.watch), markup)))
    return None


def sparkline(curve: Sequence[float]) -> str:
    top = max(_FULL_BAR, *curve)
    return "".join(_BARS[round(max(0, cosine) / top * (len(_BARS) - 1))] for cosine in curve)


def _verdict(verdict: Verdict, markup: PlainText) -> list[list[str]]:
    name, reason = markup.strong(verdict.keyword.text), verdict.reason
    explanation = markup.text(f"{reason[:1].upper()}{reason[1:]}.") if reason else ""
    if verdict.score is None:
        return [[f"{name} · not judged", explanation]]
    heading = f"{name} · score {verdict.score:.2f} · {counted(verdict.mentions, 'mention')}"
    if verdict.standing is Standing.GOOD and verdict.mentions:
        explanation = ""  # It would only say the count again.
    peak = markup.text(f"Similarity from start to end, highest in {verdict.peak}" if verdict.peak else "")
    return [[heading, explanation], [sparkline(verdict.curve), peak] if verdict.curve else []]


def _papers(papers: Papers, markup: PlainText) -> list[list[str]]:
    return [*(_paper(match, markup) for match in papers.matches), [markup.text(papers.remark or "")]]


def _paper(match: Match, markup: PlainText) -> list[str]:
    paper = match.paper
    facts = (paper.byline, f"similarity {100 * match.similarity:.0f}", "✓ cited" if match.cited else "")
    return [
        markup.strong(paper.title, paper.url),
        markup.text(" · ".join(filter(None, facts))),
        markup.text(shorten(paper.abstract or "", _ABSTRACT_START, placeholder="…")),
        markup.address(paper.url),
    ]
