"""The mathematics, in plain numpy. Read `activations`, `network`, `costs`, then `backprop`.

Examples are rows: a mini-batch of n examples in a layer of m units has shape (n, m).
"""
