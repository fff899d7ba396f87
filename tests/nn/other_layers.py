"""Two kinds of layer that nnviz does not have: a class is all that the engine needs."""

import numpy as np
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view

from nnviz.nn.layers import Layer, Terms


class Sliding(Layer, frozen=True, tag="sliding"):
    """Each of its filters weighs every pair of neighbouring inputs alike."""

    filters: int

    @property
    def shape(self):
        return self.filters, self.input_shape[0] - 1

    @property
    def weight_shape(self):
        return self.filters, 2

    @property
    def work(self):
        return 3 * self.size

    def resized(self, width):
        return replace(self, filters=width)

    def forward(self, inputs, weights, biases):
        z = np.einsum("npk,fk->nfp", sliding_window_view(inputs, 2, 1), weights) + biases[:, None]
        return z.reshape(len(inputs), -1)

    def backward(self, delta, inputs, weights):
        each = np.einsum("nfp,fk->knp", delta.reshape(-1, *self.shape), weights)
        return np.pad(each[0], ((0, 0), (0, 1))) + np.pad(each[1], ((0, 0), (1, 0)))

    def write_gradient(self, delta, inputs, of_weights, of_biases):
        delta = delta.reshape(-1, *self.shape)
        of_weights[:] = np.einsum("nfp,npk->fk", delta, sliding_window_view(inputs, 2, 1))
        of_biases[:] = delta.sum(axis=(0, 2))

    def terms(self, unit):
        own, place = divmod(unit, self.shape[1])
        return Terms(place + np.arange(2), 2 * own + np.arange(2), own)


class MeanOfPairs(Layer, frozen=True, tag="pairs"):
    @property
    def shape(self):
        return self.input_shape[0], self.input_shape[1] // 2

    def forward(self, inputs, weights, biases):
        return inputs.reshape(len(inputs), -1, 2).mean(axis=2)

    def backward(self, delta, inputs, weights):
        return delta.repeat(2, axis=1) / 2
