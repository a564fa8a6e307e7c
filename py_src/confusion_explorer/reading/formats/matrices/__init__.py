"""Ready-made matrices of counts."""
