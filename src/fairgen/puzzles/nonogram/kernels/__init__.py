"""Nonograms, compiled. Nothing imports this until a board is needed, since numba is slow to load."""
