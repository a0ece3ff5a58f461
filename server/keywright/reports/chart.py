"""The geometry of similarity curves, in a box that is 100 units wide and high."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from keywright.scoring import Assessment

_LOWEST_CEILING = 0.6
"""Keeps a chart of nothing but poor keywords from looking tall."""


@dataclass(frozen=True)
class Band:
    """The stretch of the chart that one section takes."""

    section: str
    left: float
    width: float


class Chart:
    """One scale for all of a manuscript's keywords, so that their curves can be compared."""

    def __init__(self, assessment: Assessment) -> None:
        self._ceiling = max([_LOWEST_CEILING, *(point for verdict in assessment.verdicts for point in verdict.curve)])
        self.bands: list[Band] = []
        left = 0.0
        for section, points in groupby(assessment.curve_sections):
            width = 100 * len(list(points)) / len(assessment.curve_sections)
            self.bands.append(Band(section, round(left, 2), round(width, 2)))
            left += width

    def points(self, curve: Sequence[float]) -> str:
        """For an SVG polyline. Each value stands in the middle of its share of the text, and runs out to the edges."""
        heights = [100 - 92 * max(value, 0) / self._ceiling for value in curve]
        middles = [(100 * (index + 0.5) / len(curve), height) for index, height in enumerate(heights)]
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in [(0, heights[0]), *middles, (100, heights[-1])])
