"""The parts of a network that can be pointed at. Layer 0 is the input."""

from dataclasses import dataclass

from nnviz.nn.network import Network


@dataclass(frozen=True)
class Neuron:
    layer: int
    unit: int

    def exists_in(self, network: Network) -> bool:
        return 0 <= self.layer <= network.last and 0 <= self.unit < network.sizes[self.layer]


@dataclass(frozen=True)
class Edge:
    """The weight into `unit` of `layer`, from `source` of the layer before. None is the bias."""

    layer: int
    unit: int
    source: int | None

    @classmethod
    def in_column(cls, layer: int, unit: int, column: int) -> "Edge":
        return cls(layer, unit, column - 1 if column else None)

    @property
    def target(self) -> Neuron:
        return Neuron(self.layer, self.unit)

    @property
    def column(self) -> int:
        """Its column of Θ."""
        return 0 if self.source is None else self.source + 1

    def exists_in(self, network: Network) -> bool:
        terms = self.target.exists_in(network) and network.layers[self.layer].terms(self.unit)
        return bool(terms and (self.source is None or self.source in terms.sources))


Selection = Neuron | Edge | None


def as_numbers(part: Selection) -> tuple[int, ...]:
    """[layer, unit] for a neuron, and [layer, unit, source] for a weight; source −1 is the bias."""
    if isinstance(part, Edge):
        return part.layer, part.unit, part.column - 1
    return (part.layer, part.unit) if part else ()


def from_numbers(numbers: tuple[int, ...]) -> Selection:
    match numbers:
        case (layer, unit):
            return Neuron(layer, unit)
        case (layer, unit, source):
            return Edge(layer, unit, source if source >= 0 else None)
    return None
