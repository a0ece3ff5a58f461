"""Giving every paper in the libraries its vector, so that the search is by meaning throughout."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keywright.backends.encoder import Encoder
from keywright.backends.encoders import Encoders
from keywright.errors import KeywrightError
from keywright.library import installed_names
from keywright.library.catalogue import folder_of, open_library
from keywright.library.generation import Library
from keywright.library.vector_file import Rows
from keywright.progress import Progress
from keywright.related.model import SimilarityModel, load_model
from keywright.related.space import Space, stored_vectors
from keywright.related.text import Text
from keywright.settings import Settings

CPU_STEP = 256
"""Papers between two saves: seconds of work."""
GPU_STEP = 8_192


@dataclass(frozen=True)
class Summary:
    name: str
    source: str
    papers: int
    skipped: int
    embedded: int
    updated: str
    size: int


def library_names(settings: Settings) -> list[str]:
    """Those that a search covers."""
    return installed_names() if settings.libraries is None else list(dict.fromkeys(settings.libraries))


def summaries(settings: Settings) -> list[Summary]:
    """Of every installed library."""
    return [_summary(name, settings) for name in installed_names()]


def _summary(name: str, settings: Settings) -> Summary:
    library = open_library(name)
    about = library.manifest
    embedded = about.papers - len(missing_rows(library, load_model(settings.similarity_model)))
    return Summary(name, about.source, about.papers, about.skipped, embedded, about.updated, library.size())


def embed_libraries(encoders: Encoders, settings: Settings, progress: Progress) -> None:
    model = load_model(settings.similarity_model)
    for name in library_names(settings):
        embed_library(name, model, encoders.plain, progress, step_for(encoders))


def step_for(encoders: Encoders) -> int:
    return CPU_STEP if encoders.device.name == "cpu" else GPU_STEP


def embed_library(
    name: str, model: SimilarityModel, encoders: Callable[[str], Encoder], progress: Progress, step: int
) -> None:
    """Starts where any earlier run stopped, and follows the library through an update."""
    space, library = Space(model, encoders), open_library(name)
    if not len(missing_rows(library, model)):
        return
    with progress.task(f"Embedding the library {name}") as advance:
        while len(rows := missing_rows(library, model)):
            advance(library.manifest.papers - len(rows), library.manifest.papers)
            _embed_rows(library, space, rows[:step])
            library = open_library(name, library)


def missing_rows(library: Library, model: SimilarityModel) -> Rows:
    return np.flatnonzero(~stored_vectors(library, model).filled())


def _embed_rows(library: Library, space: Space, rows: Rows) -> None:
    texts = [Text.of_paper(paper, library.manifest) for paper in library.papers(rows)]
    codes = space.embed(texts)
    try:
        stored_vectors(library, space.model).write(rows, codes)
    except OSError as error:
        if library.exists():
            raise KeywrightError(
                f"can't store the vectors of the library {library.name} in {folder_of(library.name)} "
                f"({error.strerror}): make room, and the embedding will go on from where it stopped"
            ) from error
