"""The experiments that `results/` records, one to a module."""
