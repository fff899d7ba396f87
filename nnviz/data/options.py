"""What a user may say about a file of data. The preview and the command line both fill it in."""

from dataclasses import dataclass, replace
from typing import Literal

from nnviz.errors import UserError

Form = Literal["table", "images"]
Task = Literal["classes", "regression"]


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """None leaves a choice to the file."""

    # How the file is read, by `read_data_file`.
    form: Form | None = None
    sheet: str | None = None  # its name, or its number from 1
    encoding: str | None = None
    decimal: str | None = None  # "." or ","
    header: bool | None = None
    gap_codes: bool | None = None  # False keeps -999 as a number
    # What is learned from it, by `prepare`. A column is given by its name or its number.
    label: str | None = None
    task: Task | None = None
    features: tuple[str, ...] | None = None
    held_out: float | None = None

    @property
    def reading(self) -> "ImportOptions":
        """Those that take another reading of the file to change."""
        return replace(self, label=None, task=None, features=None, held_out=None)


AUTOMATIC = ImportOptions()


class Unclear(UserError):
    """The file cannot decide a choice, so the user must.

    The preview shows only the `question`. The command line adds the `advice`, with its option.
    """

    def __init__(self, question: str, advice: str) -> None:
        super().__init__(f"{question} {advice}")
        self.question = question
