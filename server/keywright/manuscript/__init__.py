"""Reading and editing LaTeX and Markdown manuscripts."""

from keywright.manuscript.model import Edit, Keyword, KeywordList, Manuscript, Passage, Section, Source, Span

__all__ = ["Edit", "Keyword", "KeywordList", "Manuscript", "Passage", "Section", "Source", "Span"]
