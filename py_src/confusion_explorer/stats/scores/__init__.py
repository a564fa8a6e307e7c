"""Scores: their ranking, their metrics and the choice of a threshold."""
