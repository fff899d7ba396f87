"""nnviz teaches neural networks by showing them."""
