"""One model against another, and one group of cases against the others."""
