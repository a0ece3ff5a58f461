"""The language server: a thin front over the check, and the only package that speaks LSP."""

from keywright.lsp.process import serve

__all__ = ["serve"]
