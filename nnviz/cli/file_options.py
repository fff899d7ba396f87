"""The options that overrule what is guessed about a file. They load no numpy, for the window."""

import csv
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnviz.data.options import ImportOptions, Task
from nnviz.errors import UserError
from nnviz.parse_input import parse_number

HIDDEN_ACTIVATIONS = ("sigmoid", "tanh", "relu", "linear", "step")
SCALINGS = ("0-1", "0-255", "centred", "standardised", "per-pixel", "0-16", "raw", "min-max")
SPELLINGS = {"standardized": "standardised", "centered": "centred", "minmax": "min-max"}
TASKS: dict[str, Task] = {
    "classes": "classes",
    "classification": "classes",
    "regression": "regression",
    "numbers": "regression",
}
YES_NO = {"yes": True, "no": False}
MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}


def add_reading_options(parser: ArgumentParser, can_hold_out: bool = True) -> None:
    """Those that `import_options` gathers."""
    add = parser.add_argument_group("a file of data (default: as the file suggests)").add_argument
    add("--label", metavar="COLUMN", help="what to predict: a name, or a number from 1")
    add(
        "--task",
        type=str.lower,
        choices=TASKS,
        metavar="classes|regression",
        help="what the label holds",
    )
    add("--features", metavar="COLUMNS", help="what to predict it from, such as age,mass or 2-5")
    if can_hold_out:
        add("--hold-out", metavar="SHARE", help="of the rows, for testing (default: 0.2)")
    add("--sheet", help="of a workbook: a name, or a number from 1")
    add("--as", dest="form", type=str.lower, choices=("table", "images"), help="what its rows are")
    add("--encoding", help="of text, such as utf-8, cp1252 or big5")
    add("--decimal", type=str.lower, choices=MARKS, metavar="point|comma", help="the decimal mark")
    add("--header", type=str.lower, choices=YES_NO, help="whether a row names the columns")
    add("--gap-codes", type=str.lower, choices=YES_NO, help="whether -999 stands for a gap")


def import_options(options: Namespace) -> ImportOptions:
    share, features = getattr(options, "hold_out", None), options.features
    if features is not None:  # a name that holds a comma can be quoted
        cells = next(csv.reader([" ".join(features.splitlines())], skipinitialspace=True))
        features = tuple(filter(None, map(str.strip, cells)))
    return ImportOptions(
        form=options.form,
        sheet=options.sheet,
        encoding=options.encoding,
        decimal=MARKS.get(options.decimal),
        header=YES_NO.get(options.header),
        gap_codes=YES_NO.get(options.gap_codes),
        label=options.label,
        task=TASKS.get(options.task),
        features=features,
        held_out=None if share is None else parse_number(share, "--hold-out"),
    )


def add_assumption_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "a network from elsewhere (default: what scores best)"
    ).add_argument
    add("--activation", type=str.lower, choices=HIDDEN_ACTIVATIONS, help="if the file names none")
    add("--output", choices=("linear", "same"), help="whether the last layer has that one too")
    add(
        "--scaling",
        type=lambda name: SPELLINGS.get(name.lower(), name.lower()),
        choices=SCALINGS,
        metavar="NAME",
        help="of the inputs it was trained on. Pixels: 0-1, 0-255, centred (-1 to 1), "
        "standardised, per-pixel. Tables: raw, standardised, min-max",
    )


def given_assumptions(options: Namespace) -> tuple[str | None, ...]:
    return options.activation, options.scaling, options.output


def check_apart(out: Path, *inputs: str | Path | None) -> None:
    if out.exists() and any(one and Path(one).exists() and out.samefile(one) for one in inputs):
        raise UserError(f"{out.name} is also being read, and would be lost. Choose another name.")
