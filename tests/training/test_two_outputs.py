from dataclasses import replace

import numpy as np
import pytest

from nnviz.analysis.diagnosis.findings import diagnose
from nnviz.cli import main
from nnviz.data.builtin.truth_table import TruthTable, renamed
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.nn.network import Network
from nnviz.training import edits, table_edits
from nnviz.training.presets import gate_state, truth_table_experiment
from nnviz.training.scoring import score
from nnviz.training.state import State
from nnviz.training.trainer import train

AND, OR, XOR = (0, 0, 0, 1), (0, 1, 1, 1), (0, 1, 1, 0)


def bits(state):
    return tuple(map(tuple, (state.network.outputs(state.dataset.train.inputs).T > 0.5).tolist()))


def test_a_row_is_right_when_both_of_its_bits_are():
    rng = np.random.default_rng(0)
    for _ in range(50):
        targets, theta = rng.integers(2, size=(2, 4)), rng.normal(size=(2, 3))
        data = TruthTable.of(targets).load()
        fires = theta[:, :1] + theta[:, 1:] @ data.train.inputs.T > 0
        result = score(Network.from_theta([theta], "sigmoid"), data, data.train)
        assert result.value == (fires == targets).all(axis=0).mean()


def test_perceptrons_learn_two_gates_at_once_and_explain_the_half_adder():
    state = train(truth_table_experiment(TruthTable(OR, AND), (), "step"))
    assert (bits(state), state.score) == ((OR, AND), 1)
    state = train(truth_table_experiment(TruthTable(AND, XOR), (), "step"))
    assert "No line separates" in state.outcome.reason
    assert bits(train(diagnose(state).fix(state).experiment)) == (AND, XOR)


def test_resizing_keeps_what_was_built_by_hand():
    state = table_edits.resize(gate_state("xor"), 2, 2)
    state = table_edits.flip_target(state, 3, 1)
    state = edits.set_weight(edits.set_weight(state, 2, 1, None, 10), 2, 1, 1, -20)
    assert bits(state) == state.experiment.data.columns == (XOR, AND)
    wider = table_edits.resize(state, 3, 1)
    assert bits(wider) == wider.experiment.data.columns == ((0, 0, 1, 1, 1, 1, 0, 0),)
    assert table_edits.resize(wider, 2, 1).experiment.data == TruthTable(XOR)


def test_outputs_that_do_not_compete_refuse_softmax_and_names_must_differ():
    state = gate_state("half-adder")
    with pytest.raises(UserError, match="Softmax"):
        State.begin(state.experiment.but(output="softmax"))
    with pytest.raises(UserError, match="already"):
        renamed(state.dataset, False, 0, "sum")


@pytest.mark.parametrize("suffix", [".nnviz", ".onnx"])
def test_a_saved_half_adder_adds_on_the_command_line(tmp_path, capsys, suffix):
    state, path, rows = gate_state("half-adder"), tmp_path / "a.nnviz", tmp_path / "rows.csv"
    document.save(path, replace(state, dataset=renamed(state.dataset, False, 0, "p")))
    assert document.load(path).state.dataset.column_names == ("p", "x2")
    assert main(["evaluate", str(path)]) == 0
    assert "4 / 4" in capsys.readouterr().out
    if suffix == ".onnx":
        assert main(["export", str(path), str(path.with_suffix(suffix))]) == 0
        path = path.with_suffix(suffix)
    rows.write_text("p,x2,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,1\n1,1,0,1\n")
    assert main(["evaluate", str(path), "--data", str(rows)]) == 0
    assert "3 / 4" in capsys.readouterr().out
    assert main(["predict", str(path), str(rows)]) == 0
    lines = [line.split(",")[1:3] for line in capsys.readouterr().out.splitlines()]
    assert lines == [["sum", "carry"], ["0", "0"], ["1", "0"], ["1", "0"], ["0", "1"]]
