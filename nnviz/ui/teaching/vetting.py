"""Tries a teacher's lesson against the pages before it starts, so no mistake waits in class."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from nnviz.errors import UserError
from nnviz.lessons.checks import parse_check
from nnviz.lessons.maths import typeset
from nnviz.lessons.schema import Action, Lesson, Setup, Step
from nnviz.lessons.staging import staged, with_settings
from nnviz.lessons.text import fact_names, pieces
from nnviz.training.state import State
from nnviz.ui.shell import Shell
from nnviz.ui.teaching.pointer import targets
from nnviz.ui.workbench.page import Page
from nnviz.ui.workbench.workbench import Workbench


def vet(lesson: Lesson, window: Shell, file_name: str) -> None:
    pages = {window.page_named(lesson.page_of(index)) for index in range(len(lesson.steps))}
    # A page with no network is tried out for real, as its facts depend on its view.
    found = {page: page.capture() for page in pages if not isinstance(page, Workbench)}
    state: State | None = None
    try:
        for index, step in enumerate(lesson.steps):
            page = window.page_named(lesson.page_of(index))
            if step.page:
                state = page.first_state if isinstance(page, Workbench) else None
            for setup in filter(None, (step.setup, step.action)):
                state = _vet_setup(setup, page, state)
            _vet_words(step, page)
    except UserError as mistake:
        problem = str(mistake).rstrip(".")
        raise UserError(f"{file_name}, step {index + 1}: {problem}.") from mistake
    finally:
        for page, work in found.items():
            page.restore(work)


def _vet_words(step: Step, page: Page) -> None:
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
    for words in step.texts():
        for kind, text in (*pieces(words, "nielsen"), *pieces(words, "ng")):
            if kind != "prose":
                typeset(text, kind == "inline")


def _vet_setup(setup: Setup, page: Page, state: State | None) -> State | None:
    _known("view setting", setup.view, page.view())
    tabs = setup.view.get("tabs", {})
    if not isinstance(tabs, dict):
        raise UserError('`tabs` names a tab for each panel, as in { details = "matrix" }')
    _known("panel", tabs, page.panels)
    for panel, tab in tabs.items():
        _known("tab", [str(tab)], page.panels[panel].tabs.buttons)
    variants = setup.compare if isinstance(setup, Action) else []
    if not isinstance(page, Workbench) or state is None:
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
