import os
import shutil

import platformdirs
import pytest
from hypothesis import settings

from keywright.backends.device import CPU
from keywright.backends.encoders import Encoders

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def new_home(folder):
    """An empty data folder, but for the encoders: those are downloaded once and kept between runs."""
    kept = platformdirs.user_cache_path("keywright-tests", ensure_exists=True)
    (folder / "encoders").symlink_to(kept, target_is_directory=True)
    return folder


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """No test touches the user's data folder or the real Anthology."""
    folder = new_home(tmp_path_factory.mktemp("home"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KEYWRIGHT_HOME", str(folder))
        patch.setenv("KEYWRIGHT_ACL_URL", str(folder / "no-anthology.bib"))
        yield folder


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """A data folder for this test alone."""
    folder = new_home(tmp_path_factory.mktemp("home"))
    monkeypatch.setenv("KEYWRIGHT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def encoders(isolated):
    return Encoders(CPU)


@pytest.fixture(scope="session")
def program():
    """Find an outside program. Without it a test is skipped, except in CI, which must have them all."""

    def find(name):
        if path := shutil.which(name):
            return path
        give_up = pytest.fail if os.environ.get("KEYWRIGHT_REQUIRE_PROGRAMS") else pytest.skip
        return give_up(f"{name} is not installed")

    return find
