"""Judging declared keywords and ranking new ones."""

from keywright.scoring.assessment import Assessment, Standing, Suggestion, Verdict

__all__ = ["Assessment", "Standing", "Suggestion", "Verdict"]
