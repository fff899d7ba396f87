"""The command line. Only the commands that draw import Qt."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from nnviz.cli.console import ExpandWildcards, is_closed_pipe, prepare_streams
from nnviz.errors import UserError

# Name → (module, summary). The module has `add_NAME_options(parser)` and `run_NAME(options)`,
# and is imported only when its command runs, which keeps the window's launch quick.
COMMANDS = {
    "gate": ("gate", "print a logic gate's truth table with the network's outputs"),
    "train": ("train", "train with no display, printing the test result of each epoch"),
    "evaluate": ("networks", "print how many examples a saved network gets right"),
    "predict": ("predict", "give a saved network's answers for pictures, or for a table's rows"),
    "data": ("data", "say how a file of data is read"),
    "export": ("networks", "convert a saved network to ONNX, the book's JSON or .nnviz"),
    "lessons": ("lessons", "list the lessons, or check one of your own"),
    "launcher": ("launcher", "put an icon on the desktop that opens the app"),
    "record": ("window", "record a run as an animated GIF or WebP, with no display"),
    "screenshot": ("window", "save a picture of the window, with no display"),
}


class Parser(argparse.ArgumentParser):
    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        """Every command's list of operands is one of paths."""
        if settings.get("nargs") in ("+", "*") and not names[0].startswith("-"):
            settings.setdefault("action", ExpandWildcards)
        return super().add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.platform == "darwin":  # Accelerate cannot be limited once numpy has loaded it
        os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            print(end="", flush=True)  # at exit, it would be too late to catch a closed pipe
    except UserError as mistake:
        print(f"nnviz: {mistake}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("nnviz: stopped.", file=sys.stderr)
        return 130
    except OSError as error:
        if not is_closed_pipe(error):  # as in `nnviz train | head`
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _refuse_mistyped(word: str) -> None:
    """A plain word that names no file was meant for a command."""
    if word.isalpha() and not Path(word).exists():
        from difflib import get_close_matches

        close = get_close_matches(word.lower(), COMMANDS, 1)
        advice = f"Did you mean {close[0]}?" if close else f"Commands: {', '.join(COMMANDS)}."
        raise UserError(f"There is no command or file called {word!r}. {advice}")


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        module, summary = COMMANDS[name]
        parser = Parser(prog=f"nnviz {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    else:
        name = module = "window"
        if arguments:
            _refuse_mistyped(arguments[0])
        listing = "\n".join(f"  {command:<12}{text}" for command, (_, text) in COMMANDS.items())
        parser = Parser(
            prog="nnviz",
            description="Teaches neural networks by showing them. With no command, opens the app.",
            epilog=f"commands (each has its own --help):\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"nnviz.cli.{module}")
    getattr(command, f"add_{name}_options")(parser)
    return getattr(command, f"run_{name}")(parser.parse_args(arguments)) or 0
