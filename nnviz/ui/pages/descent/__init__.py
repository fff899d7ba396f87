"""Gradient descent on landscapes of one or two variables."""
