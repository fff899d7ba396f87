"""How a column of a table becomes inputs. It is saved with the network, for other tables."""

import msgspec
from numpy import ndarray


class Feature(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A number is one input. A category is one 0/1 input for each level, or one for two levels."""

    name: str
    levels: tuple[str, ...] = ()  # empty for numbers
    fill: float = 0.0  # stands in for a missing cell: a number, or the index of a level
    unit: str = ""  # as its cells had it, such as kg

    @property
    def marked_levels(self) -> range:
        """The levels that have an input. Of two, the first is told by the second being 0."""
        return range(len(self.levels) == 2, len(self.levels))

    @property
    def input_names(self) -> tuple[str, ...]:
        marks = tuple(f"{self.name} = {self.levels[level]}" for level in self.marked_levels)
        return marks or (self.name,)

    def value_in(self, inputs: ndarray) -> float:
        """The number, or the index of the level, in raw inputs that begin with this feature's."""
        if not self.levels:
            return float(inputs[0])
        marks = inputs[: len(self.marked_levels)]
        return self.marked_levels[int(marks.argmax())] if marks.any() else 0
