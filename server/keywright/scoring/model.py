"""A trained keyword model, and its folder: `model.json` and `arrays.npz`, which holds numbers only."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple, Self
from zipfile import BadZipFile

import numpy as np

from keywright.backends.encoder import Encoder, Vectors
from keywright.errors import KeywrightError
from keywright.phrases.candidates import find_candidates
from keywright.phrases.document import Document
from keywright.phrases.keys import Indices
from keywright.scoring.evidence import judging_features
from keywright.scoring.glossary import Glossary
from keywright.scoring.network import Network, softmax
from keywright.scoring.passages import Sampling
from keywright.scoring.profile import Profile, build_profile

FORMAT = 1
_NETWORKS = ("screen", "ranker", "judge")


class Kind(IntEnum):
    """What the judge tells apart."""

    OWN = 0
    UNRELATED = 1
    GENERIC = 2


class Thresholds(NamedTuple):
    """A score below one of these is doubtful, or weak."""

    doubtful: float
    weak: float


@dataclass(frozen=True)
class KeywordModel:
    language: str
    encoder: str
    tagger: str
    sampling: Sampling
    shortlist: int
    thresholds: Mapping[str, Thresholds]
    """By strictness."""
    patterns: Indices
    glossary: Glossary
    screen: Network
    ranker: Network
    judge: Network

    def profile(self, document: Document, encoder: Encoder) -> Profile | None:
        candidates = find_candidates(document, self.patterns)
        return build_profile(candidates, self.glossary, self.screen, encoder, self.sampling, self.shortlist)

    def chances(self, keywords: Sequence[str], vectors: Vectors, profile: Profile) -> Vectors:
        """For each keyword, the probability of each `Kind`."""
        return softmax(self.judge(judging_features(keywords, vectors, profile, self.glossary)))

    def save(self, folder: Path) -> None:
        description = {
            "format": FORMAT,
            "language": self.language,
            "encoder": self.encoder,
            "tagger": self.tagger,
            "sampling": self.sampling._asdict(),
            "shortlist": self.shortlist,
            "thresholds": {strictness: pair._asdict() for strictness, pair in self.thresholds.items()},
            "features": {name: getattr(self, name).features for name in _NETWORKS},
        }
        arrays: dict[str, Any] = {"patterns": self.patterns}
        for part in ("glossary", *_NETWORKS):
            arrays |= {f"{part}/{name}": array for name, array in getattr(self, part).to_arrays().items()}
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(folder / "arrays.npz", **arrays)
        (folder / "model.json").write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            description = json.loads((folder / "model.json").read_bytes())
            if description["format"] != FORMAT:
                raise KeywrightError(
                    f"the keyword model in {folder} has format {description['format']}, "
                    f"and this keywright reads format {FORMAT}: upgrade keywright"
                )
            with np.load(folder / "arrays.npz", allow_pickle=False) as arrays:
                return cls._assemble(description, arrays)
        except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise KeywrightError(f"{folder} holds no whole keyword model: {error}") from error

    @classmethod
    def _assemble(cls, description: Mapping[str, Any], arrays: Mapping[str, Any]) -> Self:
        def part(name: str) -> dict[str, Any]:
            return {key.partition("/")[2]: arrays[key] for key in arrays if key.startswith(f"{name}/")}

        return cls(
            language=description["language"],
            encoder=description["encoder"],
            tagger=description["tagger"],
            sampling=Sampling(**description["sampling"]),
            shortlist=description["shortlist"],
            thresholds={name: Thresholds(**pair) for name, pair in description["thresholds"].items()},
            patterns=arrays["patterns"],
            glossary=Glossary.from_arrays(part("glossary")),
            **{name: Network.from_arrays(description["features"][name], part(name)) for name in _NETWORKS},
        )
