"""Libraries of papers: reading their sources, storing them, and looking papers up by word or by vector."""

from keywright.library.catalogue import ACL, add, ensure_acl, installed_names, is_installed, remove, update
from keywright.library.child import in_child
from keywright.library.manifest import Manifest
from keywright.library.paper import Entry, Paper

__all__ = [
    "ACL",
    "Entry",
    "Manifest",
    "Paper",
    "add",
    "ensure_acl",
    "in_child",
    "installed_names",
    "is_installed",
    "remove",
    "update",
]
