"""Values that already have a type, from Python and its array libraries. Nothing here passes through text."""
