"""What a lesson file may hold. docs/writing-a-lesson.md explains each field."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from nnviz.errors import UserError
from nnviz.lessons.checks import parse_check
from nnviz.lessons.text import check_markup
from nnviz.pages import PERMANENT_PAGES

MOST_STEPS = 200
Words = Annotated[str, Meta(max_length=4000)]
Title = Annotated[str, Meta(min_length=1, max_length=80)]


class Setup(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Changes to the page, applied in this order. Whatever is left out stays as it is."""

    gate: str | None = None
    preset: str | None = None
    data: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    weights: list[list[list[float]]] | None = None  # a matrix Θ for each layer, biases first
    gain: Annotated[float, Meta(ge=0.01, le=100)] | None = None
    view: dict[str, Any] = {}

    @property
    def changes_network(self) -> bool:
        return any((self.gate, self.preset, self.data, self.settings, self.weights, self.gain))


class Action(Setup, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What Page Down does before the step's outcome is told."""

    play: bool = False
    compare: Annotated[list[dict[str, Any]], Meta(max_length=5)] = []
    speed: Annotated[float, Meta(ge=1)] | None = None
    until: list[str] = []

    def __post_init__(self) -> None:
        for check in self.until:
            parse_check(check)

    @property
    def runs(self) -> bool:
        return self.play or bool(self.compare)

    @property
    def is_only_play(self) -> bool:
        return self.play and not (self.changes_network or self.view or self.compare)


class Step(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    title: Title
    text: Words
    page: str | None = None  # a step that names its page stands on its own
    setup: Setup = Setup()
    show: Annotated[list[str], Meta(min_length=1)] | None = None  # panels
    widths: dict[str, Annotated[int, Meta(ge=10, le=100)]] = {}  # shares of the panels in a row
    wide: bool = False  # more room for the text, as a proof needs
    conceal: bool = False
    point_at: str = ""
    choices: Annotated[list[Title], Meta(max_length=5)] = []
    answer: int | None = None  # counted from 1
    goal: Words = ""
    reached: list[str] = []
    hint: Words = ""
    action: Action | None = None
    then: Words = ""
    expect: list[str] = []  # `then` is shown only if these hold

    def __post_init__(self) -> None:
        if self.page not in (None, *PERMANENT_PAGES):
            raise UserError(
                f"`page` must be one of {', '.join(PERMANENT_PAGES)}, not {self.page!r}"
            )
        for words in self.texts():
            check_markup(words)
        for check in self.checks():
            parse_check(check)
        if self.choices and not (self.answer and 1 <= self.answer <= len(self.choices)):
            raise UserError(f"`answer` must be the right choice, from 1 to {len(self.choices)}")
        if bool(self.goal) != bool(self.reached):
            raise UserError("`goal` (in words) and `reached` (its checks) go together")
        if self.goal and not (self.hint and self.action):
            raise UserError("a goal needs a `hint`, and an `action` for Show me")

    def texts(self) -> list[str]:
        return [self.text, self.goal, self.hint, self.then, *self.choices]

    def checks(self) -> list[str]:
        return [*self.reached, *self.expect, *(self.action.until if self.action else ())]

    @property
    def has_outcome(self) -> bool:
        return bool(self.action or self.then or self.choices)


class Lesson(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,40}$")]
    title: Title
    part: Annotated[str, Meta(max_length=80)] = ""  # a heading above it in the list
    summary: Annotated[str, Meta(max_length=200)] = ""
    source: Annotated[str, Meta(max_length=80)] = ""
    steps: Annotated[list[Step], Meta(min_length=1, max_length=MOST_STEPS)]

    def __post_init__(self) -> None:
        if self.steps[0].page is None:
            raise UserError("step 1 must name its `page`")

    def opening_of(self, index: int) -> int:
        """The latest step, up to this one, that stands on its own."""
        return max(at for at in range(index + 1) if self.steps[at].page)

    def setups_before(self, index: int) -> list[Setup]:
        """The setups and actions that lead from the step's opening to the step, in order."""
        steps = self.steps[self.opening_of(index) : index]
        return [setup for step in steps for setup in (step.setup, step.action) if setup]

    def page_of(self, index: int) -> str:
        return str(self.steps[self.opening_of(index)].page)
