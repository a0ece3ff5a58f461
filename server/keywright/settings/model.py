"""The options of a project, with their defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Strictness = Literal["lenient", "normal", "strict"]
DeviceChoice = Literal["auto", "cpu", "cuda", "mps"]
TaggerChoice = Literal["auto", "stanza"]
RuleLevel = Literal["error", "warning", "info", "off"]
RuleName = Literal[
    "duplicate-keyword",
    "empty-keyword-list",
    "filler-keyword",
    "keyword-count",
    "keyword-typo",
    "missing-chapters",
    "no-keywords",
    "not-judged",
    "outside-vocabulary",
    "similar-abstract",
    "unreadable-manuscript",
    "weak-keyword",
]


@dataclass(frozen=True)
class Settings:
    rules: Mapping[RuleName, RuleLevel] = field(default_factory=dict)
    strictness: Strictness = "normal"
    min_keywords: int | None = None
    max_keywords: int | None = None
    language: str | None = None
    root: Path | None = None
    exclude: tuple[str, ...] = ()
    libraries: tuple[str, ...] | None = None
    vocabulary: Path | None = None
    keyword_commands: tuple[str, ...] = ()
    keyword_model: Path | None = None
    similarity_model: Path | None = None
    tagger: TaggerChoice = "auto"
    device: DeviceChoice = "auto"
    embed_in_background: bool = True
    file: Path | None = None
    """Where these settings were read from. The patterns in `exclude` start at its folder."""
