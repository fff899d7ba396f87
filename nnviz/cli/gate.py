"""`nnviz gate`."""

from argparse import ArgumentParser, Namespace

from nnviz.training.gates import GATES
from nnviz.training.presets import gate_state


def add_gate_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=str.lower, choices=GATES)
    parser.add_argument("--perceptron", action="store_true", help="use step units, not sigmoids")


def run_gate(options: Namespace) -> None:
    state = gate_state(options.name, "step" if options.perceptron else "sigmoid")
    rows = state.dataset.train.inputs
    names = state.dataset.bit_names or (options.name.upper(),)
    symbols = ["h(x)"] if len(names) == 1 else ["h(x)1", "h(x)2"]
    print(*state.dataset.column_names, *(f"{symbol:>9}" for symbol in symbols), *names, sep="  ")
    for row, outputs in zip(rows, state.network.outputs(rows), strict=True):
        answers = (f"{int(a > 0.5):{len(name)}}" for a, name in zip(outputs, names, strict=True))
        print(*(f"{bit:2.0f}" for bit in row), *(f"{a:9.7f}" for a in outputs), *answers, sep="  ")
