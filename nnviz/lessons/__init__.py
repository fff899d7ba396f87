"""Guided lessons: their format, their loading and their goals."""
