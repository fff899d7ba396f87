"""Every setting of an experiment, in a card that drops from the run's summary."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QFormLayout, QWidget

from nnviz.errors import UserError
from nnviz.nn.activations import ACTIVATIONS
from nnviz.nn.costs import COSTS
from nnviz.nn.optimizers import OPTIMIZERS
from nnviz.parse_input import parse_batch_size, parse_integer, parse_layers, parse_number
from nnviz.training.experiment import Experiment
from nnviz.ui.model.session import Session
from nnviz.ui.widgets.controls import STRETCH, Button, Dropdown, Field, Label, column, row, set_kind
from nnviz.ui.widgets.popup import Popup

Parser = Callable[[str, str], Any]
PRESET_TITLES = {
    "book": "The network in Nielsen's book",
    "no-hidden": "The same with no hidden layer",
    "modern": "A modern one: 256 ReLUs and softmax",
}
NOTE = "Changes to the network start a new run; the rest apply at once. Undo takes either back."


class Setting(NamedTuple):
    title: str
    tip: str
    takes: Parser | Mapping[str, str]  # typed text, or one of some choices
    empty: str = ""  # what an empty field means, if it may be empty


def _parse_percent(text: str, what: str) -> float:
    """95, 95 % and 0.95 all mean the same."""
    value = parse_number(text.strip().removesuffix("%"), what)
    return value / 100 if value > 1 or "%" in text else value


def _titles(options: Mapping[str, Any]) -> dict[str, str]:
    return {name: option.title for name, option in options.items()}


_READ_AS = {"activation": "hidden_activation", "output": "output_activation"}
_UNITS = _titles(ACTIVATIONS)
GROUPS: dict[str, dict[str, Setting]] = {
    "Network": {
        "hidden": Setting(
            "Hidden neurons",
            "Neurons in each hidden layer, such as 30 or 64, 32",
            parse_layers,
            "none",
        ),
        "activation": Setting(
            "Hidden activation",
            "What a hidden neuron does with its sum",
            {name: title for name, title in _UNITS.items() if name != "softmax"},
        ),
        "output": Setting("Output activation", "What an output neuron does with its sum", _UNITS),
        "init": Setting(
            "Starting weights",
            "The book draws them from N(0, 1). Scaled ones are smaller, so no neuron starts stuck",
            {"book": "As in the book", "scaled": "Scaled"},
        ),
        "seed": Setting("Seed", "The same seed always gives the same run", parse_integer),
    },
    "Learning": {
        "learning_rate": Setting("Learning rate", "How far each step goes downhill", parse_number),
        "batch_size": Setting(
            "Batch size", "How many examples each step learns from", parse_batch_size, "all"
        ),
        "cost": Setting("Cost", "How wrongness is scored", _titles(COSTS)),
        "optimizer": Setting("Optimiser", "How a gradient becomes a step", _titles(OPTIMIZERS)),
        "momentum": Setting(
            "Momentum",
            "How much of the earlier steps carries over, from 0 to below 1",
            parse_number,
        ),
        "decay": Setting(
            "Rate decay", "After e epochs the rate is divided by 1 + decay × e", parse_number
        ),
    },
    "Against overfitting": {
        "l2": Setting(
            "L2 (the book's λ/n)",
            "Adds (λ/2) Σw² to the cost, which keeps weights small",
            parse_number,
        ),
        "l1": Setting("L1", "Adds λ Σ|w| to the cost, which pushes weights to 0", parse_number),
        "dropout": Setting(
            "Dropout", "The share of hidden neurons silenced at random in training", parse_number
        ),
    },
    "When to stop": {
        "epochs": Setting(
            "After epochs", "Play again to train for as many more", parse_integer, "never"
        ),
        "target_accuracy": Setting(
            "At accuracy",
            "Stop once the validation data scores this, such as 95 %",
            _parse_percent,
            "never",
        ),
        "patience": Setting(
            "Epochs without gain",
            "Stop when validation has not improved for this long, and keep the best weights",
            parse_integer,
            "never",
        ),
    },
}


def _shown(experiment: Experiment, name: str) -> str:
    if name == "hidden":
        return ", ".join(layer.name for layer in experiment.hidden)
    value = getattr(experiment, _READ_AS.get(name, name))
    if name == "target_accuracy" and value:
        return f"{value * 100:g} %"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


class SettingsCard(Popup):
    preset_chosen = pyqtSignal(object)

    def __init__(
        self, session: Session, presets: Mapping[str, Experiment], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._session, self._presets = session, presets
        titles = {name: PRESET_TITLES.get(name, name[0].upper() + name[1:]) for name in presets}
        self.preset = Dropdown("Preset", "Start again with ready-made settings", titles)
        self.preset.setPlaceholderText("Choose ready-made settings")
        self.preset.chosen.connect(self.preset_chosen)
        self.preset.chosen.connect(self.close)
        tip = "Start again from another seed (Shift+R)"
        self.new_start = Button("New random weights", tip, session.new_start, "dice")
        self.new_start.clicked.connect(self._show_values)
        top = row(self.preset, STRETCH, self.new_start)
        self.controls: dict[str, Field | Dropdown] = {}
        self.message = Label(NOTE, "caption", wrap=True)
        forms = [QFormLayout(), QFormLayout()]
        for form in forms:
            form.setVerticalSpacing(5)
            form.setHorizontalSpacing(12)
            form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for at, (title, settings) in enumerate(GROUPS.items()):
            form = forms[at % 2]
            heading = Label(title, "title")
            heading.setContentsMargins(0, 8 * (at > 1), 0, 2)
            form.addRow(heading)
            for name, setting in settings.items():
                self.controls[name] = self._control(name, setting)
                form.addRow(Label(setting.title, "muted"), self.controls[name])
        groups = row(*forms, spacing=28)
        self.setLayout(column(top, groups, self.message, spacing=10, margins=(18, 14, 18, 14)))
        self.preset.setVisible(bool(presets))

    def drop_from(self, button: QWidget) -> None:
        self._show_values()
        self._say(NOTE, "caption")
        super().drop_from(button)

    def _control(self, name: str, setting: Setting) -> Field | Dropdown:
        if isinstance(setting.takes, Mapping):
            choice = Dropdown(setting.title, setting.tip, setting.takes)
            choice.chosen.connect(lambda key: self._change(name, lambda: key))
            return choice
        field, parse = Field(setting.title, setting.tip, 120), setting.takes
        field.setPlaceholderText(setting.empty)

        def read() -> Any:
            text = field.text().strip()
            means_none = setting.empty and text.lower() in ("", setting.empty) and name != "hidden"
            return None if means_none else parse(text, setting.title)

        field.entered.connect(lambda: self._change(name, read))
        return field

    def _change(self, name: str, read: Callable[[], Any]) -> None:
        try:
            self._session.configure(self._session.state.experiment.but(**{name: read()}))
            self._say(NOTE, "caption")
        except UserError as mistake:
            self._say(str(mistake), "error")
            self._session.refuse(str(mistake))  # the card may be closing
        self._show_values()

    def _say(self, words: str, kind: str) -> None:
        self.message.setText(words)
        set_kind(self.message, kind)
        self.resize(self.width(), self.layout().totalHeightForWidth(self.width()))

    def _show_values(self) -> None:
        experiment = self._session.state.experiment
        for name, control in self.controls.items():
            show = control.show_choice if isinstance(control, Dropdown) else control.show_value
            show(_shown(experiment, name))
        alike = (
            n for n, one in self._presets.items() if one.but(seed=experiment.seed) == experiment
        )
        self.preset.show_choice(next(alike, None))
        has_hidden = bool(experiment.hidden)
        # Sizes stand only for dense layers, so typing them would replace any other kind.
        self.controls["hidden"].setEnabled(all(one.is_fully_connected for one in experiment.hidden))
        self.controls["activation"].setEnabled(has_hidden)
        self.controls["dropout"].setEnabled(has_hidden)
        self.controls["momentum"].setEnabled(experiment.optimizer != "sgd")
