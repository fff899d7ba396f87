"""Sets pages up for the steps of a lesson, and in the end gives each back as it was found."""

from nnviz.errors import UserError
from nnviz.lessons.schema import Lesson, Setup
from nnviz.lessons.staging import staged, with_settings
from nnviz.training.edits import reset
from nnviz.ui.model.pace import Pace
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.page import Capture, Page
from nnviz.ui.shell import Shell


class PageSetup:
    def __init__(self, window: Shell) -> None:
        self._window = window
        self._first_page = window.page.name
        self._found: dict[str, Capture] = {}
        window.lesson_starting.emit()
        window.in_lesson = True

    def set_up(self, lesson: Lesson, index: int) -> Page:
        step, page = lesson.steps[index], self._use_page(lesson.page_of(index))
        page.playback.pause()
        if step.page:
            page.show_view(page.first_view)
        with self._window.scripted():
            self._apply(page, step.setup, lesson.setups_before(index))
        if step.page or step.show:
            page.hide_panels(page.panels.keys() - set(step.show or page.panels), step.widths)
        page.enlarge(None)
        return page

    def perform(self, page: Page, lesson: Lesson, index: int) -> None:
        step = lesson.steps[index]
        if (action := step.action) is None:
            return
        with self._window.scripted():
            self._apply(page, action, [*lesson.setups_before(index), step.setup])
            if action.runs:
                page.playback.set_pace(Pace(action.speed))
            if action.compare and isinstance(page, NetworkPage):
                base = page.session.state.experiment
                page.session.compare([with_settings(base, variant) for variant in action.compare])
            elif action.play:
                page.playback.play()

    def go_back_to(self, captured: Capture) -> None:
        with self._window.scripted():
            self._use_page(captured.page.name).restore(captured)

    def restore_pages(self) -> None:
        for found in self._found.values():
            found.page.return_to(found, "end of the lesson")
            found.page.transport.offer(True)
            found.page.stress(None)
        self._window.in_lesson = False
        self._window.show_page(self._first_page)

    def _use_page(self, name: str) -> Page:
        page = self._window.page_named(name)
        if name not in self._found:
            self._found[name] = page.capture()
        return page if page is self._window.page else self._window.show_page(name)

    def _apply(self, page: Page, setup: Setup, earlier: list[Setup]) -> None:
        """With no earlier setups, the step stands on its own."""
        if isinstance(page, NetworkPage):
            session = page.session
            try:
                state = staged(session.state, setup, page.spec.presets) if earlier else None
            except UserError:  # the user has since made the network into one that will not do
                state = None
            if state is None:
                # Begun anew, so that Save cannot take it for the run that the page opened with.
                state = reset(page.first_state)
                for scripted in (*earlier, setup):
                    state = staged(state, scripted, page.spec.presets)
                session.restart("step of the lesson", state)
            elif state is not session.state:
                session.edit("step of the lesson", lambda _: state)
            if not earlier:
                session.forget_runs()
        page.change_view(setup.view)
