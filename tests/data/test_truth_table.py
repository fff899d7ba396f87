from itertools import product

import pytest

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.errors import UserError


@pytest.mark.parametrize(("rows", "known"), [(2, 4), (4, 14), (8, 104)])
def test_the_number_of_threshold_functions_is_the_known_one(rows, known):
    tables = map(TruthTable, product((0, 1), repeat=rows))
    assert sum(table.is_separable() for table in tables) == known


def test_rows_count_in_binary_with_x1_first():
    data = TruthTable((0, 0, 1, 0)).load()
    assert data.train.inputs.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert data.train.labels.tolist() == [0, 0, 1, 0]
    assert data.held_out is None


def test_a_table_needs_a_row_for_each_input():
    with pytest.raises(UserError, match="not 3"):
        TruthTable((0, 1, 1))
