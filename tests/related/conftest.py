import pytest

from keywright import library
from keywright.progress import SILENT
from keywright.related import Finder

from .papers import LIBRARY


@pytest.fixture
def install(home, tmp_path_factory):
    def add(content=LIBRARY, name="mine"):
        path = tmp_path_factory.mktemp("export") / f"{name}.bib"
        path.write_text(content, encoding="utf-8")
        library.add(name, str(path), SILENT)
        return path

    return add


@pytest.fixture
def finder(install, encoders):
    install()
    return Finder(encoders)
