"""Tables with one row per case."""
