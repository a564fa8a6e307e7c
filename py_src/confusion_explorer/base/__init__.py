"""Refusals and notices, limits, and helpers for arrays, numbers and words."""
