import pytest

from nnviz.analysis.diagnosis.findings import diagnose
from nnviz.cli import main
from nnviz.training.plane_presets import DEFAULT, PLANE_PRESETS, command_experiments
from nnviz.training.trainer import train


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_default_solves_the_circle_in_500_updates(seed):
    state = train(DEFAULT.but(epochs=20, seed=seed))
    assert state.updates == 500
    assert state.score > 0.95


@pytest.mark.parametrize("name", PLANE_PRESETS)
def test_each_preset_learns_its_set_with_nothing_to_diagnose(name):
    preset = PLANE_PRESETS[name]
    assert preset.epochs is None
    is_slow = name in ("spiral", "all features", "surface", "wave")
    state = train(preset.but(epochs=300 if is_slow else 40))
    assert state.score < 0.12 if state.dataset.is_regression else state.score > 0.95
    assert diagnose(state) is None


@pytest.mark.parametrize("name", command_experiments())
def test_each_set_trains_from_the_command_line(name, capsys):
    assert command_experiments()[name].epochs
    assert not main(["train", "--data", name, "--epochs", "2"])
    assert [line[:8] for line in capsys.readouterr().out.splitlines()] == ["Epoch 0:", "Epoch 1:"]
