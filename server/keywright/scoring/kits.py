"""Finding the keyword model for a language, and keeping it loaded with its tagger and encoder."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from keywright.backends.encoder import Encoder
from keywright.backends.encoders import Encoders
from keywright.backends.tagger import Tagger, load_tagger
from keywright.folders import shipped_models
from keywright.language import DETECTABLE
from keywright.manuscript import Source, read_source
from keywright.scoring.model import KeywordModel
from keywright.scoring.vocabulary import Vocabulary
from keywright.settings import Settings


@dataclass(frozen=True, eq=False)
class Kit:
    model: KeywordModel
    tagger: Tagger
    encoders: Encoders

    @classmethod
    def of(cls, model: KeywordModel, encoders: Encoders, tagger: str = "auto") -> Self:
        """By default with the tagger that the model was trained with."""
        choice = model.tagger if tagger == "auto" else tagger
        return cls(model, load_tagger(model.language, choice, encoders.progress), encoders)

    @property
    def encoder(self) -> Encoder:
        return self.encoders.cached(self.model.encoder)


class Kits:
    def __init__(self, encoders: Encoders) -> None:
        self._encoders = encoders
        self._loading = threading.Lock()
        self._model = lru_cache(maxsize=4)(lambda folder, changed: KeywordModel.load(folder))
        self._kit = lru_cache(maxsize=4)(self._assemble)
        self._vocabulary = lru_cache(maxsize=2)(self._parse_vocabulary)

    def find(self, language: str, settings: Settings) -> Kit | None:
        """The project's own model if it is for this language, else the shipped one, if there is one."""
        shipped = shipped_models() / "keywords" / language
        with self._loading:
            if own := settings.keyword_model:
                if self._model(own, _changed(own)).language == language:
                    return self._kit(own, _changed(own), settings.tagger)
                self._encoders.progress.note(f'The keyword model in {own} is not for the language "{language}".')
            return self._kit(shipped, 0, settings.tagger) if shipped.is_dir() else None

    def undetectable_language(self, settings: Settings) -> str | None:
        """The language of the project's own model, where we couldn't tell it from the text."""
        if settings.keyword_model is None:
            return None
        language = self._model(settings.keyword_model, _changed(settings.keyword_model)).language
        return None if language in DETECTABLE else language

    def vocabulary(self, path: Path, kit: Kit) -> Vocabulary:
        with self._loading:
            return self._vocabulary(read_source(path), kit)

    def _assemble(self, folder: Path, changed: int, tagger: str) -> Kit:
        return Kit.of(self._model(folder, changed), self._encoders, tagger)

    @staticmethod
    def _parse_vocabulary(source: Source, kit: Kit) -> Vocabulary:
        return Vocabulary.parse(source, kit.encoder)


def _changed(folder: Path) -> int:
    """Part of a cache's key, so that a running server takes up a model that was trained again."""
    description = folder / "model.json"
    return description.stat().st_mtime_ns if description.is_file() else 0
