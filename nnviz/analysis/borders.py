"""The lines at which the winner changes, among scores that are known on a grid."""

import numpy as np
from numpy import ndarray


def borders(scores: ndarray) -> ndarray:
    """From scores of shape (rows, columns, rivals), segments: rows of x0, y0, x1, y1.

    x counts columns and y rows. Between neighbours, scores are taken to change evenly.
    """
    winners = scores.argmax(axis=2)
    corner = winners[:-1, :-1]
    mixed = (corner != winners[1:, :-1]) | (corner != winners[:-1, 1:])
    rows, columns = np.nonzero(mixed | (corner != winners[1:, 1:]))
    # The corners of each cell that is crossed, in order round it. A side leads to the next.
    y, x = np.add.outer(rows, (0, 0, 1, 1)), np.add.outer(columns, (0, 1, 1, 0))
    next_y, next_x = y[:, [1, 2, 3, 0]], x[:, [1, 2, 3, 0]]
    here, there = winners[y, x], winners[next_y, next_x]
    lead = scores[y, x, here] - scores[y, x, there]
    lag = scores[next_y, next_x, there] - scores[next_y, next_x, here]
    with np.errstate(all="ignore"):
        along = np.nan_to_num(lead / (lead + lag), nan=0.5)
    crossings = np.stack([x + along * (next_x - x), y + along * (next_y - y)], axis=2)
    crossed = here != there
    counts = crossed.sum(axis=1)
    simple, forks = counts == 2, crossed & (counts > 2)[:, None]
    middles = (crossings * crossed[..., None]).sum(axis=1) / counts[:, None]
    spokes = np.hstack([crossings[forks], middles[np.nonzero(forks)[0]]])
    return np.vstack([crossings[simple][crossed[simple]].reshape(-1, 4), spokes])
