"""Real editors, set up with the very lines that the docs give."""

import os
import re
import shutil
import sysconfig
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
DATA = REPOSITORY / "tests/lsp/data"


@pytest.fixture
def documented():
    page = (REPOSITORY / "docs/editors.md").read_text(encoding="utf-8")
    return lambda language: re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.fixture
def project(tmp_path):
    """A paper whose one weak keyword is "medieval pottery", and its bibliography with Windows line ends."""
    folder = tmp_path / "my статья"
    folder.mkdir()
    (folder / "paper.tex").write_bytes(
        (DATA / "paper.tex").read_text().replace(r"\keywords", r"𝛼 \keywords").replace("\n", "\r\n").encode()
    )
    (folder / "references.bib").write_bytes(b"% References\r\n")
    return folder


@pytest.fixture
def environment(tmp_path, home, encoders):
    """That of a new user, who has keywright on PATH and a small library in place of the Anthology."""
    from keywright.backends.encoder import ENGLISH

    encoders.load(ENGLISH)
    user = tmp_path / "user"
    user.mkdir()
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "VSCODE_"))}
    return inherited | {
        "HOME": str(user),
        "LC_ALL": "C.UTF-8",
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
        "KEYWRIGHT_ACL_URL": shutil.copy(DATA / "library.bib", tmp_path),
    }
