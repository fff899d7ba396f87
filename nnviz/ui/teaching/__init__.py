"""Lessons in the window: the panel, and the guide that sets up each step."""
