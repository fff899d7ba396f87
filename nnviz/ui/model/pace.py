"""How fast a run goes, in updates a second."""

import math
from dataclasses import dataclass

SLOWEST = 1.0
FASTEST = 10_000.0  # beyond this, there is no limit at all
# Under the automatic pace, the first 5,000 updates take about ten seconds.
OPENING_RATE = 12.0
GROWTH = 0.55


@dataclass(frozen=True)
class Pace:
    """A fixed `rate`, or by default one that starts slow enough to watch and then accelerates."""

    rate: float | None = None

    def rate_at(self, updates: int) -> float:
        rate = OPENING_RATE + GROWTH * updates if self.rate is None else self.rate
        return math.inf if rate >= FASTEST else rate


FLAT_OUT = Pace(math.inf)
