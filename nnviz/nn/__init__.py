"""The mathematics, in plain numpy. Read `activations`, `layers`, `network`, `costs`, `backprop`.

Examples are rows: a mini-batch of n examples in a layer of m units has shape (n, m).
Layers are numbered from 0, the input, everywhere: `z[l]`, `a[l]`, `weights[l]` and `deltas[l]` all
belong to `layers[l]`.
"""
