"""Tries a teacher's lesson against the pages' declarations before it starts."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from nnviz.descent.run import Descent
from nnviz.descent.settings import Settings
from nnviz.errors import UserError
from nnviz.lessons.checks import parse_check
from nnviz.lessons.maths import SIZE, typeset, work_of
from nnviz.lessons.schema import Action, Lesson, Setup, Step
from nnviz.lessons.staging import staged
from nnviz.lessons.text import fact_names, pieces
from nnviz.pages import spec_of
from nnviz.pages.spec import PageSpec, as_id
from nnviz.training.state import State

MOST_LESSON_WORK = 20_000  # of typesetting all its different formulas
MOST_STEP_FORMULAS = 100
MOST_STEP_AREA = 4000  # square em, of the pictures of one step's formulas
MOST_WEIGHTS = 100_000_000  # of all the networks that a lesson sets up


def validate(lesson: Lesson, file_name: str) -> None:
    """Raises UserError, naming the step."""
    subject: State | Settings = Settings()  # a page's run or, on Descent, its settings
    formulas: dict[tuple[str, bool], int] = {}  # the work of each
    weights = 0
    for index, step in enumerate(lesson.steps):
        page = lesson.page_of(index)
        spec = spec_of(page)
        try:
            if step.page:
                subject = spec.first_state() if spec.first_state else Settings()
            for setup in filter(None, (step.setup, step.action)):
                subject = _validate_setup(setup, page, subject)
                if isinstance(subject, State) and setup.changes_network:
                    weights += len(subject.start.flat)
            if weights > MOST_WEIGHTS:
                raise UserError(f"the lesson's networks have over {MOST_WEIGHTS:,} weights in all")
            _validate_words(step, spec, subject)
            _validate_formulas(step, formulas)
        except UserError as mistake:
            problem = str(mistake).rstrip(".")
            raise UserError(f"{file_name}, step {index + 1}: {problem}.") from mistake


def _validate_words(step: Step, spec: PageSpec, subject: State | Settings) -> None:
    # Descent has only the facts of the variables and the racers that are on show.
    facts = spec.facts if isinstance(subject, State) else spec.facts_of(Descent.begin(subject))
    checks = [parse_check(check) for check in step.checks()]
    _known("fact", (name for words in step.texts() for name in fact_names(words)), facts)
    _known("fact", (name for check in checks for name in check.names), facts)
    for check in checks:
        fact, other = spec.facts[check.fact], spec.facts.get(check.other_fact or "")
        if (fact.kind is str) != ((other.kind if other else type(check.value)) is str):
            kind = "text in single quotes" if fact.kind is str else "a number"
            raise UserError(f"{check.fact} ({fact.meaning}) must be compared with {kind}")
    _known("panel", [*(step.show or ()), *step.widths], spec.panels)
    _known("thing to point at", filter(None, [as_id(step.point_at)]), spec.target_ids)


def _validate_formulas(step: Step, seen: dict[tuple[str, bool], int]) -> None:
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


def _validate_setup(setup: Setup, page: str, subject: State | Settings) -> State | Settings:
    spec = spec_of(page)
    _known("view setting", setup.view, spec.view.__struct_fields__)
    view = spec.parse_view(setup.view)
    if isinstance(subject, Settings):
        if setup.changes_network or (isinstance(setup, Action) and setup.compare):
            raise UserError(f"the {page} page has no network, so only `view` can be set")
        return view.applied_to(subject, setup.view)
    if setup.gate and page != "gates":
        raise UserError("`gate` can only be used on the gates page")
    return staged(subject, setup, spec.presets)


def _known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            near = " or ".join(get_close_matches(name, list(known), 3))
            advice = f"did you mean {near}" if near else f"there are {', '.join(known)}"
            raise UserError(f"there is no {what} {name!r} on this page; {advice}")
