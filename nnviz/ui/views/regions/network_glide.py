"""A network on its way from its earlier weights to its present ones, for pictures to follow."""

import time
from dataclasses import replace

from nnviz.nn.network import Network
from nnviz.ui.model.motion import Glide
from nnviz.ui.views.network.transition import GESTURE_SECONDS


class NetworkGlide(Glide):
    """A drag, or quick training, is followed without delay."""

    _network: Network | None = None
    _changed_at = 0.0

    def follow(self, network: Network, jump: bool = False) -> None:
        earlier, self._network = self._network, network
        if network is not earlier:
            now = time.monotonic()
            jump = jump or now - self._changed_at < GESTURE_SECONDS
            jump = jump or earlier is None or earlier.layers != network.layers
            self._changed_at = now
            self.move_to(network.parameters.flat * network.gain, jump)

    @property
    def network(self) -> Network:
        assert self._network
        if not self.is_moving:
            return self._network
        parameters = self._network.parameters.holding(self.value / self._network.gain)
        return replace(self._network, parameters=parameters)
