"""Which page a run belongs on."""

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.training.state import State


def page_for(state: State) -> str:
    data = state.dataset
    if isinstance(state.experiment.data, TruthTable):
        return "gates"
    if data.transform.image_shape and not data.is_regression:
        return "digits"
    has_words = any(feature.levels for feature in data.encoding)
    return "plane" if data.train.inputs.shape[1] <= 2 and not has_words else "table"
