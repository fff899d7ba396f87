import pytest

from nnviz.cli import main
from nnviz.training.presets import BOOK
from nnviz.training.trainer import train


def test_the_defaults_learn_mnist_exactly_as_python_does(capsys):
    assert main(["train", "--epochs", "1", "--learning-rate", "3,0"]) == 0
    state = train(BOOK.but(epochs=1))
    test = state.dataset.test
    right = sum(state.network.classify(test.inputs / 256) == test.labels)
    assert capsys.readouterr().out == f"Epoch 0: {right} / 10000\n"
    assert right > 8000


def test_a_target_accuracy_ends_the_run_early(capsys):
    assert (
        main(["train", "--preset", "modern", "--layers", "784-10", "--target-accuracy", ".8"]) == 0
    )
    assert len(capsys.readouterr().out.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--layers 100,10", "784 inputs"),
        ("--layers 784,30,9", "needs 10"),
        ("--layers 784,999999999,10", "at most"),
        ("--learning-rate fast", "--learning-rate"),
        ("--batch-size 0", "batch size"),
        ("--activation step", "no gradient"),
        ("--output relu --cost cross-entropy", "sigmoid or softmax"),
        ("--data nowhere", "nowhere"),
        ("--output linear --learning-rate 1 --batch-size 1", "diverged"),
        ("--learning-rate 0.3 --l2 10", "less L2"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(capsys, arguments, cause):
    assert main(["train", *arguments.split()]) != 0
    output, errors = capsys.readouterr()
    (line,) = errors.splitlines()
    assert cause in line
    assert not output
