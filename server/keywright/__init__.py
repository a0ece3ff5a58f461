"""A language server and linter for the keywords and related work of scientific manuscripts."""

__version__ = "0.1.0"
