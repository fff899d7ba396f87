"""Saving work, and reading and writing the networks of other programs."""
