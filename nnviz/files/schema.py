"""What a network's inputs and outputs mean: a dataset without its examples."""

import math
from typing import Self

import msgspec
import numpy as np

from nnviz.data.dataset import Dataset, Split
from nnviz.data.encoding import Feature
from nnviz.data.features import factors
from nnviz.data.tables.dataset import input_names
from nnviz.data.transform import Transform
from nnviz.errors import UserError


class Schema(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    transform: Transform = Transform()
    class_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()
    label_name: str = "y"
    encoding: tuple[Feature, ...] = ()
    bit_names: tuple[str, ...] = ()

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        return cls(**{field: getattr(dataset, field) for field in cls.__struct_fields__})

    @property
    def has_bits(self) -> bool:
        return len(self.bit_names) > 1

    @property
    def features(self) -> tuple[Feature, ...]:
        """Data that did not come from a table has a plain number in each column."""
        return self.encoding or tuple(map(Feature, self.column_names))

    def dataset(
        self, name: str, train: Split, validation: Split | None = None, test: Split | None = None
    ) -> Dataset:
        return Dataset(name, train, validation, test, **msgspec.structs.asdict(self))

    def check(self, columns: int) -> None:
        """That a schema from a file describes raw inputs of this width."""
        transform = self.transform
        numbers = [*transform.offset, *transform.scale, transform.label_offset]
        fits = (
            {len(transform.offset), len(transform.scale)} <= {1, columns}
            and np.isfinite(numbers).all()
            and all(transform.scale)
            and 0 < transform.label_scale < math.inf
            and (not transform.terms or columns <= 2)
            and all(at < columns for term in transform.terms for at, _ in factors(term))
            and math.prod(transform.image_shape or [columns]) == columns
            and min(transform.image_shape or [1]) > 0
            and len(self.column_names) in (0, columns)
            and (not self.bit_names or len(self.class_names) == 2 ** len(self.bit_names))
            and len(input_names(self.encoding)) in (0, columns)
            and all(f.fill in range(len(f.levels)) for f in self.encoding if f.levels)
        )
        if not fits:
            raise UserError("It is damaged: its scaling or column names do not fit its inputs.")
