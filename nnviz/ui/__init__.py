"""The window and everything in it. No other package imports Qt."""
