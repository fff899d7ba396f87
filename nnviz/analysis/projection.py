"""A layer's activations for many examples, flattened on to the plane where they vary most (PCA)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from nnviz.analysis.predictions import Sample, sample_of
from nnviz.data.dataset import Dataset
from nnviz.nn.network import Network

MOST_POINTS = 1000
WIDE = 100  # from this many neurons on, finding only two components is quicker than finding all


@dataclass(frozen=True, eq=False)
class Projection(Sample):
    layer: int
    mean: ndarray
    axes: ndarray  # shape (neurons, 2)
    points: ndarray  # shape (examples, 2)
    kept: float  # the share of the variance that lies in the plane

    def place(self, activations: ndarray) -> ndarray:
        return (activations - self.mean) @ self.axes


def principal_axes(centred: ndarray) -> ndarray:
    """The two directions of most variance, as columns. A lone neuron leaves the second empty."""
    width, size = centred.shape[1], np.abs(centred).max()
    if width == 1 or not size:
        return np.eye(width, 2)
    scaled = centred / size
    if width < WIDE:
        return np.linalg.eigh(scaled.T @ scaled).eigenvectors[:, :-3:-1]
    if len(scaled) < WIDE:
        return np.linalg.svd(scaled, full_matrices=False).Vh[:2].T
    from scipy.sparse.linalg import svds

    start = np.random.default_rng(0).standard_normal(min(scaled.shape))
    return svds(scaled.astype(np.float32), k=2, tol=1e-3, v0=start)[2][::-1].T


def alignment(points: ndarray, earlier: ndarray) -> ndarray:
    """The turn or reflection that brings `points` closest to `earlier` (Procrustes' problem)."""
    left, _, right = np.linalg.svd(points.T @ earlier)
    return left @ right


def project(
    network: Network,
    dataset: Dataset,
    layer: int,
    earlier: Projection | None = None,
    check_cancelled: Callable[[], None] = lambda: None,
) -> Projection:
    """PCA leaves each axis's sign open, and close axes swap, so `earlier` says which way is up."""
    chosen = sample_of(dataset, MOST_POINTS)
    values = np.concatenate([p.a[layer] for p in chosen.passes(network, check_cancelled)])
    values = np.nan_to_num(values, copy=False).astype(np.float64).clip(-1e100, 1e100)
    mean = values.mean(axis=0)
    values -= mean
    check_cancelled()
    axes = principal_axes(values)
    if earlier and earlier.dataset is dataset and len(axes) > 1:
        axes = axes @ alignment(values @ axes, earlier.points)
    points, spread = values @ axes, float(np.vdot(values, values))
    kept = min(float(np.vdot(points, points)) / spread, 1.0) if spread else 1.0
    return Projection(dataset, chosen.rows, layer, mean, axes, points, kept)
