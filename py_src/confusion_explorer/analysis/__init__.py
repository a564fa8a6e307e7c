"""One model's evaluation, and what follows from it: comparisons, groups, what-if and findings."""
