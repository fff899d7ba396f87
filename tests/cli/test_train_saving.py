"""`train --save` costs no file and no training."""

import builtins
from pathlib import Path

import pytest

from nnviz.cli import main
from nnviz.files import document

TRAIN = ["train", "--data", "moons", "--epochs", "9", "--save"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fail_at(monkeypatch, line, error):
    def printing(*words, usual=print, **options):
        usual(*words, **options)
        if "".join(map(str, words)).startswith(line):
            raise error

    monkeypatch.setattr(builtins, "print", printing)


@pytest.mark.parametrize("name", ["mine.csv", "mine.json", "mine.nnviz", "mine"])
def test_a_file_that_is_no_network_is_left_alone(name, capsys):
    Path(name).write_text('{"a": 1}')
    assert main([*TRAIN, name]) == 2
    assert (Path(name).read_text(), capsys.readouterr().out) == ('{"a": 1}', "")


def test_an_extension_that_names_no_format_is_refused():
    assert (main([*TRAIN, "new.csv"]), list(Path().iterdir())) == (2, [])


def test_ctrl_c_saves_the_run_so_far_beside_a_finished_one(monkeypatch, capsys):
    assert main([*TRAIN, "run.nnviz"]) == main([*TRAIN, "run.nnviz"]) == 0
    fail_at(monkeypatch, "Epoch 3", KeyboardInterrupt)
    assert main([*TRAIN, "run.nnviz"]) == main([*TRAIN, "new.nnviz"]) == 130
    epochs = {path.name: document.load(path).state.epoch for path in Path().iterdir()}
    assert epochs == {"run.nnviz": 9, "run 2.nnviz": 4, "new.nnviz": 4}
    assert "(4 epochs) in run 2.nnviz" in capsys.readouterr().err


def test_patience_says_why_it_stopped_and_saves_the_best_weights(capsys):
    assert main([*TRAIN, "run.nnviz", "--epochs", "99", "--patience", "2"]) == 0
    lines, notes = capsys.readouterr()
    assert "the validation accuracy has not improved for 2 epochs" in notes
    best = lines.splitlines()[-3]
    assert best in notes
    main(["evaluate", "run.nnviz"])
    assert best.endswith(capsys.readouterr().out.strip())
