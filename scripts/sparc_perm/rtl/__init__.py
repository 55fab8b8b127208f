"""Formal checks and synthesis of the permutation unit."""
