"""What to train the similarity model on, and how."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    library: str
    citations: Path | None = None
    other_papers: tuple[Path, ...] = ()
    """Abstracts that aren't in the library: English ones from other fields, and Russian ones from any."""
    benchmarks: tuple[Path, ...] = ()
    anchors: int = 2_000
    """How many papers the graded pairs start from. The other samples are in proportion."""
    fine_tune: bool = False
    epochs: int = 8
    seed: int = 0
    credit: str = ""
    """Whose the data is, for the model card."""
