"""Charts, laid out once for the page and for pictures."""
