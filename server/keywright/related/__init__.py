"""Related papers by the Siamese similarity model: finding them, citing them, and noticing near-copies."""

from keywright.related.background import BackgroundEmbedding
from keywright.related.citing import Citation, plan_citation
from keywright.related.embedding import Summary, embed_libraries, summaries
from keywright.related.entry_format import format_entry
from keywright.related.finder import Finder
from keywright.related.results import Match, NearCopy, Related, SentencePair

__all__ = [
    "BackgroundEmbedding",
    "Citation",
    "Finder",
    "Match",
    "NearCopy",
    "Related",
    "SentencePair",
    "Summary",
    "embed_libraries",
    "format_entry",
    "plan_citation",
    "summaries",
]
