"""Random numbers that depend only on the seed, their purpose and the moment.

No generator is carried along, so pauses, speed and saving cannot change a run.
"""

from enum import IntEnum

import numpy as np


class Purpose(IntEnum):
    WEIGHTS = 0
    ORDER = 1
    DROPOUT = 2
    RESIZING = 3


def stream(seed: int, purpose: Purpose, moment: int = 0) -> np.random.Generator:
    return np.random.default_rng((seed, int(purpose), moment))
