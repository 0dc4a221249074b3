"""Solvers for linear models that reuse their training data."""
