"""Fitting and evaluating the models. Nothing that checks a manuscript imports this package."""
