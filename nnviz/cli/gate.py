"""`nnviz gate`."""

from argparse import ArgumentParser, Namespace

from nnviz.nn.network import answers
from nnviz.training.gates import GATES
from nnviz.training.presets import gate_state


def add_gate_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=str.lower, choices=GATES)
    parser.add_argument("--perceptron", action="store_true", help="use step units, not sigmoids")


def run_gate(options: Namespace) -> None:
    state = gate_state(options.name, "step" if options.perceptron else "sigmoid")
    rows = state.dataset.train.inputs
    forward = state.network.run(rows)
    inputs = "  ".join(state.dataset.column_names)
    print(f"{inputs}  {'h(x)':>9}  {options.name.upper()}")
    for row, output, answer in zip(rows, forward.a[-1][:, 0], answers(forward), strict=True):
        bits = "  ".join(f"{bit:2.0f}" for bit in row)
        print(f"{bits}  {output:9.7f}  {answer:{len(options.name)}}")
