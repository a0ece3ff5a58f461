"""Where keywright keeps things."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Encoders and libraries: slow to get back, so kept where cache cleaners don't look."""
    home = os.environ.get("KEYWRIGHT_HOME")
    return Path(home).absolute() if home else platformdirs.user_data_path("keywright", appauthor=False)


def cache_folder() -> Path:
    """What may be deleted at any time."""
    if os.environ.get("KEYWRIGHT_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path("keywright", appauthor=False)


def shipped_models() -> Path:
    """The `models` folder: inside the package in a wheel, at the top of the repository in a checkout."""
    package = Path(__file__).parent
    return package / "models" if (package / "models").is_dir() else package.parents[1] / "models"
