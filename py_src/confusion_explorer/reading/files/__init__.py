"""From a file's bytes to text or rows."""
