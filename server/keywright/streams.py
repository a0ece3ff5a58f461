"""Keeping the standard streams for a protocol."""

import os
import sys
from pathlib import Path
from typing import BinaryIO


def claim_stdout() -> BinaryIO:
    """Send whatever a library or a child process prints to stderr, where it can't break the protocol."""
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return output


def claim_stdin() -> BinaryIO:
    """On Windows, loading a library such as NumPy's touches stdin, and hangs while another thread waits there."""
    incoming = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return incoming
