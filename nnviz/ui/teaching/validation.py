"""Tries a teacher's lesson against the pages before it starts, so no mistake waits in class."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from nnviz.errors import UserError
from nnviz.lessons.checks import parse_check
from nnviz.lessons.maths import SIZE, typeset, work_of
from nnviz.lessons.schema import Action, Lesson, Setup, Step
from nnviz.lessons.staging import staged, with_settings
from nnviz.lessons.text import fact_names, pieces
from nnviz.training.state import State
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.page import Page
from nnviz.ui.shell import Shell
from nnviz.ui.teaching.pointer import targets

MOST_LESSON_WORK = 20_000  # of typesetting all its different formulas
MOST_STEP_FORMULAS = 100
MOST_STEP_AREA = 4000  # square em, of the pictures of one step's formulas
MOST_WEIGHTS = 100_000_000  # of all the networks that a lesson sets up


def validate(lesson: Lesson, window: Shell, file_name: str) -> None:
    pages = {window.page_named(lesson.page_of(index)) for index in range(len(lesson.steps))}
    # A page with no network is tried out for real, as its facts depend on its view.
    found = {page: page.capture() for page in pages if not isinstance(page, NetworkPage)}
    state: State | None = None
    formulas: dict[tuple[str, bool], int] = {}  # the work of each
    weights = 0
    try:
        for index, step in enumerate(lesson.steps):
            page = window.page_named(lesson.page_of(index))
            if step.page:
                state = page.first_state if isinstance(page, NetworkPage) else None
            for setup in filter(None, (step.setup, step.action)):
                state = _validate_setup(setup, page, state)
                weights += (
                    len(state.network.parameters.flat) if state and setup.changes_network else 0
                )
            if weights > MOST_WEIGHTS:
                raise UserError(f"the lesson's networks have over {MOST_WEIGHTS:,} weights in all")
            _validate_words(step, page)
            _vet_formulas(step, formulas)
    except UserError as mistake:
        problem = str(mistake).rstrip(".")
        raise UserError(f"{file_name}, step {index + 1}: {problem}.") from mistake
    finally:
        for page, work in found.items():
            page.restore(work)


def _validate_words(step: Step, page: Page) -> None:
    facts, checks = page.facts(), [parse_check(check) for check in step.checks()]
    _known("fact", (name for words in step.texts() for name in fact_names(words)), facts)
    _known("fact", (name for check in checks for name in check.names), facts)
    for check in checks:
        left, right = check.sides(facts)
        if isinstance(left, str) != isinstance(right, str):
            kind = "text in single quotes" if isinstance(left, str) else "a number"
            raise UserError(f"{check.fact} must be compared with {kind}")
    _known("panel", [*(step.show or ()), *step.widths], page.panels)
    _known("thing to point at", filter(None, [step.point_at]), targets(page))


def _vet_formulas(step: Step, seen: dict[tuple[str, bool], int]) -> None:
    for notation in ("nielsen", "ng"):
        parts = (piece for words in step.texts() for piece in pieces(words, notation))
        formulas = [(text, kind == "inline") for kind, text in parts if kind != "prose"]
        if len(formulas) > MOST_STEP_FORMULAS:
            raise UserError(f"it has more than {MOST_STEP_FORMULAS} formulas")
        seen.update((formula, work_of(*formula)) for formula in formulas)
        if sum(seen.values()) > MOST_LESSON_WORK:
            raise UserError("the lesson has too much mathematics to typeset; split it in two")
        drawn = (typeset(*formula) for formula in formulas)
        if sum(one.width * one.height for one in drawn) > MOST_STEP_AREA * SIZE**2:
            raise UserError(f"its formulas cover more than {MOST_STEP_AREA:,} square em")


def _validate_setup(setup: Setup, page: Page, state: State | None) -> State | None:
    _known("view setting", setup.view, page.view())
    tabs = setup.view.get("tabs", {})
    if not isinstance(tabs, dict):
        raise UserError('`tabs` names a tab for each panel, as in { details = "matrix" }')
    _known("panel", tabs, page.panels)
    for panel, tab in tabs.items():
        _known("tab", [str(tab)], page.panels[panel].tabs.buttons)
    variants = setup.compare if isinstance(setup, Action) else []
    if not isinstance(page, NetworkPage) or state is None:
        if setup.changes_network or variants:
            raise UserError(f"the {page.name} page has no network, so only `view` can be set")
        page.set_view(setup.view)
        return None
    if setup.gate and page.name != "gates":
        raise UserError("`gate` can only be used on the gates page")
    state = staged(state, setup, page.presets)
    for variant in variants:
        with_settings(state.experiment, variant).check_fits(state.dataset)
    if isinstance(setup, Action) and setup.runs:
        state.experiment.check_trainable()
    return state


def _known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            near = get_close_matches(name, list(known), 3)
            advice = (
                f"did you mean {' or '.join(near)}" if near else f"there are {', '.join(known)}"
            )
            raise UserError(f"there is no {what} {name!r} on this page; {advice}")
