"""The list of shortcuts, and the About box."""

from PyQt6.QtWidgets import QFormLayout, QLabel

from nnviz import __version__
from nnviz.ui.actions import Command
from nnviz.ui.dialogs import show_dialog
from nnviz.ui.shell import Shell
from nnviz.ui.theme import look
from nnviz.ui.theme.icons import icon
from nnviz.ui.widgets.controls import STRETCH, Label, column, row
from nnviz.ui.widgets.shortcuts import native_shortcuts

# Keys that belong to a view, not to a menu.
VIEW_KEYS = {
    "On the network": [
        ("Arrows", "Select a neuron"),
        ("Shift+Arrows", "Select one of its weights"),
        ("Enter", "Type the selected weight"),
        ("O", "Switch the neuron off or on"),
        ("N, Del", "Add a neuron, remove it"),
        ("+, −, 0", "Zoom in, out, and to fit"),
        ("Esc", "Let go of the selection"),
    ],
    "Elsewhere": [
        ("F10", "Open the menu"),
        ("Tab, Enter", "Go to a control, press it"),
        ("←, →", "On the curves: back and on in time"),
        ("Esc", "Show all panels; stop presenting"),
    ],
}
COLUMNS = (("File", "Edit", "Help"), ("Run", "On the network"), ("View", "Elsewhere"))
CREDITS = (
    "The lessons follow chapter 1 of Michael Nielsen's Neural Networks and Deep Learning, and "
    "Andrew Ng's machine learning course.",
    "MNIST is by Yann LeCun, Corinna Cortes and Christopher J.C. Burges, derived from NIST's data, "
    "and shared under CC BY-SA 3.0.",
    "The Inter typeface is by the Inter Project Authors, and the signs that it lacks are from "
    "Google's Noto Sans Math. Both are under the SIL Open Font License 1.1.",
    "Built with numpy, pyqtgraph and PyQt6, which is under the GPL 3 or a commercial licence.",
)


def add_help(window: Shell) -> None:
    shortcuts = Command("Keyboard shortcuts", lambda: _show_shortcuts(window), ("F1",))
    about = Command("About nnviz", lambda: _show_about(window))
    window.commands.add("Help", {"shortcuts": shortcuts, "about": about})


def _show_shortcuts(window: Shell) -> None:
    groups, columns = window.commands.shortcuts() | VIEW_KEYS, []
    for titles in COLUMNS:
        form = QFormLayout()
        form.setVerticalSpacing(3)
        for title in titles:
            heading = Label(title, "heading")
            heading.setContentsMargins(0, 8, 0, 2)
            form.addRow(heading)
            for keys, meaning in groups[title]:
                form.addRow(
                    Label(native_shortcuts(keys), "title"), Label(meaning.split(" (")[0], "muted")
                )
        columns.append(form)
    show_dialog(window, "Keyboard shortcuts", row(*columns, spacing=32))


def _show_about(window: Shell) -> None:
    logo = QLabel()
    logo.setPixmap(icon("nnviz").pixmap(look.px(64)))
    motto = Label("Neural networks, taught by showing them.", "muted")
    name = column(Label(f"nnviz {__version__}", "figure"), motto, spacing=2)
    heading = row(logo, name, STRETCH, spacing=16)
    credits = [Label(words, wrap=True) for words in CREDITS]
    credits[0].setMinimumWidth(look.px(460))
    show_dialog(window, "About nnviz", column(heading, *credits, spacing=12))
