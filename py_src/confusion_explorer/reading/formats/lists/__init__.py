"""Lists and records, as JSON and programming languages write them."""
