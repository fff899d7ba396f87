import pytest

from nnviz.cli import main


def table(capsys, *arguments):
    assert main(["gate", *arguments]) == 0
    return [line.split() for line in capsys.readouterr().out.splitlines()]


def test_xnor_prints_the_values_of_the_course(capsys):
    assert table(capsys, "XNOR") == [
        ["x1", "x2", "h(x)", "XNOR"],
        ["0", "0", "0.9999546", "1"],
        ["0", "1", "0.0000455", "0"],
        ["1", "0", "0.0000455", "0"],
        ["1", "1", "0.9999546", "1"],
    ]


def test_the_half_adder_adds(capsys):
    heading, *rows = table(capsys, "half-adder")
    assert heading[-2:] == ["sum", "carry"]
    assert [int(row[-1] + row[-2], 2) for row in rows] == [0, 1, 1, 2]


def test_not_has_one_input_and_perceptrons_are_exact(capsys):
    rows = table(capsys, "not", "--perceptron")
    assert rows == [["x1", "h(x)", "NOT"], ["0", "1.0000000", "1"], ["1", "0.0000000", "0"]]


@pytest.mark.parametrize(("arguments", "hint"), [(["maybe"], "xnor"), ([], "required")])
def test_a_missing_or_unknown_gate_gets_one_line(capsys, arguments, hint):
    assert main(["gate", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert hint in line
