"""The weights of Ng's course: matrices Theta1, Theta2, … in a MATLAB file."""

import re
from pathlib import Path

import numpy as np
from numpy import ndarray

from nnviz.data.arrays import NG_SIDE
from nnviz.data.reading import name_of, reading
from nnviz.errors import UserError
from nnviz.files.model import Model, dense_network, foreign_model


def network_in_mat(path: Path, named: dict[str, ndarray]) -> Model | None:
    matches = [re.fullmatch(r"theta_?(\d+)", name, re.IGNORECASE) for name in named]
    names = {int(match[1]): match[0] for match in matches if match}
    if not names:
        return None
    with reading(path, "MATLAB file"):
        if max(names) - min(*names, 1) >= len(names):
            raise UserError(f"It has {names[max(names)]}, but not every Theta before that.")
        thetas = [named[names[number]] for number in sorted(names)]
        if any(theta.ndim != 2 or theta.dtype.kind == "c" for theta in thetas):
            raise UserError("Each Theta must be a matrix of real numbers.")
        network = dense_network([t[:, 1:] for t in thetas], [t[:, 0] for t in thetas])
        parameters = network.parameters
        if network.input_size == NG_SIDE**2:
            # The course feeds pixels column by column, and its last output is the digit 0.
            first = parameters.weights[1]
            first[:] = first.reshape(-1, NG_SIDE, NG_SIDE).transpose(0, 2, 1).reshape(first.shape)
            if network.output_size == 10:
                for last in (parameters.weights[-1], parameters.biases[-1]):
                    last[:] = np.roll(last, 1, axis=0)
        return foreign_model(name_of(path), network, cost="cross-entropy")
