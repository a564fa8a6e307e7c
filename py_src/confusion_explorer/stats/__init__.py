"""Metrics, scores and uncertainty, as functions of typed cases."""
