"""Every way an experiment can name its data."""

import msgspec

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.builtin.plane import PlaneSet
from nnviz.data.builtin.truth_table import TruthTable
from nnviz.data.dataset import Dataset
from nnviz.errors import UserError


class OwnData(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="own"):
    """Data that cannot be made again from a description, so it travels beside the experiment."""

    name: str

    def describes(self, dataset: Dataset) -> bool:
        return True

    def load(self) -> Dataset:
        raise UserError(f"The data {self.name!r} is not built in, so its file is needed.")


Source = Mnist | TruthTable | PlaneSet | OwnData
