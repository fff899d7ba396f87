"""Gradient descent on costs of one or two variables."""
