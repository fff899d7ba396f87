"""The list of lessons, with how far the user has got."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtWidgets import QWidget

from nnviz.lessons.loading import built_in
from nnviz.ui.preferences import Preferences
from nnviz.ui.widgets.controls import STRETCH, Button, Label, column, row, scrolling


class Contents(QWidget):
    def __init__(
        self, start: Callable[[str], None], open_file: Callable[[], None], close: Callable[[], None]
    ) -> None:
        super().__init__()
        self.buttons: dict[str, Button] = {}
        self.marks: dict[str, Label] = {}
        lines = []
        for number, (name, lesson) in enumerate(built_in().items(), start=1):
            if lesson.part:
                lines.append(row(Label(lesson.part, "title"), margins=(0, 8, 0, 2)))
            tip = f"{lesson.summary} ({lesson.source})"
            self.buttons[name] = Button(lesson.title, tip, partial(start, name), kind="entry")
            self.marks[name] = Label(kind="caption")
            numeral = Label(f"{number:\u2007>2}", "muted")
            line = row(numeral, self.buttons[name], self.marks[name], spacing=4)
            line.setStretch(1, 1)
            lines.append(line)
        closer = Button("Close the lessons", "", close, "close", "quiet", False)
        opener = Button(
            "Open a lesson file…", "Open a lesson that a teacher wrote", open_file, kind="link"
        )
        clear = Button(
            "Clear progress", "Forget which lessons you have done", self._clear, kind="link"
        )
        top = row(Label("Lessons", "heading"), STRETCH, closer)
        bottom = row(opener, STRETCH, clear, spacing=0)
        self.setLayout(column(top, scrolling(*lines, spacing=2), bottom))

    def show_progress(self) -> None:
        saved = Preferences.load()
        for name, lesson in built_in().items():
            step, finished = saved.lesson_steps.get(name), name in saved.finished_lessons
            self.marks[name].setText(
                f"{step + 1} / {len(lesson.steps)}" if step else "✓" if finished else ""
            )

    def _clear(self) -> None:
        Preferences.update(finished_lessons=[], lesson_steps={})
        self.show_progress()
