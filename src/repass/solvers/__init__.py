"""Compiled solvers. Each trains a grid of models at once, one model to a SIMD lane."""
