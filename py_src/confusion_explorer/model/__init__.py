"""The types that reading produces and everything after it uses, and each stage's options."""
