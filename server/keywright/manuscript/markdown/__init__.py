"""Markdown, with the additions of Pandoc, Quarto, R Markdown and MyST."""
