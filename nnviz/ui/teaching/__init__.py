"""Lessons in the window: the panel, and the player that sets up each step."""
