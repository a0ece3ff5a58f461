"""Reading and editing LaTeX and Markdown manuscripts."""

from keywright.manuscript.dismissals import dismiss
from keywright.manuscript.files import SUFFIXES
from keywright.manuscript.model import Dismissal, Edit, Keyword, KeywordList, Manuscript, Passage, Section, Source, Span
from keywright.manuscript.positions import LineIndex
from keywright.manuscript.project import Project, project_folder
from keywright.manuscript.source import read_source

__all__ = [
    "SUFFIXES",
    "Dismissal",
    "Edit",
    "Keyword",
    "KeywordList",
    "LineIndex",
    "Manuscript",
    "Passage",
    "Project",
    "Section",
    "Source",
    "Span",
    "dismiss",
    "project_folder",
    "read_source",
]
