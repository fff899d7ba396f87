"""nnviz teaches neural networks by showing them."""

__version__ = "1.0.0"
