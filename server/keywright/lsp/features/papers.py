"""A manuscript's nearest papers, as the hover, the code actions and the side view all show them."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from keywright.lsp.server import PATIENCE, Server
from keywright.lsp.watch import Watch
from keywright.manuscript import Manuscript, Span
from keywright.related import Match


@dataclass(frozen=True)
class Papers:
    matches: tuple[Match, ...] = ()
    remark: str | None = None
    """Why there are none, or why some may be missing."""


async def nearest(server: Server, watch: Watch) -> Papers:
    """Waits for a search that the title or the abstract has made necessary."""
    if not (watch.related and watch.is_searched):
        watch.searching.hurry()
        with suppress(TimeoutError):
            await asyncio.wait_for(watch.searching.settled(), PATIENCE)
    return papers_of(server, watch)


def papers_of(server: Server, watch: Watch) -> Papers:
    related = watch.related
    if related is None and watch.searching.busy:
        return Papers(remark="Searching the library…")
    if related is None:
        fault = watch.searching.fault
        return Papers(remark=f"No papers: {fault}." if fault else server.libraries.why_none())
    remarks = ["Nothing in the library is near this manuscript."] if related.nothing_near else []
    if related.partial:
        remarks.append("The search is partial until the whole library is embedded.")
    return Papers(tuple(related.near), " ".join(remarks) or None)


def front_matter(manuscript: Manuscript) -> list[Span]:
    """Where a manuscript's papers are offered."""
    return [passage.span for passage in (manuscript.title, *manuscript.abstracts) if passage]
