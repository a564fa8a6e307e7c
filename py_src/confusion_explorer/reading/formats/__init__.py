"""The forms that predictions are written in."""
