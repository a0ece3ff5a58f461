"""Keeping stdout for a protocol."""

import os
import sys
from typing import BinaryIO


def claim_stdout() -> BinaryIO:
    """Send whatever a library or a child process prints to stderr, where it can't break the protocol."""
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return output
