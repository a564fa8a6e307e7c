"""Match the cases of several files or models to each other."""
