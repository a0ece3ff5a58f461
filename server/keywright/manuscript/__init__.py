"""Reading and editing LaTeX and Markdown manuscripts."""

from keywright.manuscript.editing.citing import insert_citation
from keywright.manuscript.editing.completion import complete_keyword
from keywright.manuscript.editing.dismissing import dismiss
from keywright.manuscript.editing.keywords import add_keyword, remove_keyword, replace_keyword
from keywright.manuscript.editing.new_list import insert_list
from keywright.manuscript.editing.splicing import apply_edits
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
    "add_keyword",
    "apply_edits",
    "complete_keyword",
    "dismiss",
    "insert_citation",
    "insert_list",
    "project_folder",
    "read_source",
    "remove_keyword",
    "replace_keyword",
]
