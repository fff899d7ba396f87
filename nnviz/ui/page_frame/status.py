"""How a run stands: its figures and its line, at the foot of the page."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QBoxLayout

from nnviz.analysis.scene import Scene
from nnviz.training.state import State
from nnviz.ui.model.numbers import cut, score_text
from nnviz.ui.model.session import Session
from nnviz.ui.page_frame.notice import Notice, Remedy
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Figure, Label, stand_in_for

UNTRAINED = "Untrained: its weights are random"
LARGE_SET = 5000  # examples; smaller sets soon reach thousands of epochs


class RunFigures:
    def __init__(self, layout: QBoxLayout) -> None:
        self.epoch = Figure("Finished epochs", "000")
        self.epoch.setObjectName("epoch")
        stand_in_for(self.epoch, "score what-is-scored")
        self._title = Figure("What is scored", "Validation", "muted", lines=2)
        self._title.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.score = Figure("Score", "0.000 %")
        self._epoch_title = Label("Epoch", "muted")
        for widget in (self._title, self.score, self._epoch_title, self.epoch):
            layout.addWidget(widget)

    def show_scene(self, scene: Scene, with_score: bool) -> None:
        """The curves, where they are on show, have the score."""
        state, data = scene.state, scene.dataset
        digits = max(len(str(state.epoch)), 2 if len(data.train) > LARGE_SET else 4)
        self.epoch.reserve("0" * digits)
        self.epoch.setText(str(state.epoch))
        part = data.name_of(data.held_out).capitalize()
        self._title.setText(f"{part}\n{'error' if data.is_regression else 'accuracy'}")
        for figure in (self._title, self.score):
            figure.setVisible(with_score)
        for label in (self._epoch_title, self.epoch):
            label.setVisible(state.updates > 0 or not state.given)
        if scene.concealed:
            self.score.setText("?")
        elif state.score is not None:
            self.score.setText(score_text(state.score, data.is_regression))


def tell_about_run(
    notice: Notice, session: Session, hint: str, invitation: tuple[str, Remedy] | None
) -> None:
    """The most pressing thing: a refusal, a rewind, a fault, the end, or else the settings."""
    state, outcome, finding = session.state, session.state.outcome, session.finding
    ended = outcome.reason if outcome and outcome.kind != "stopped" else ""
    is_fault = outcome is not None and outcome.kind in ("diverged", "failed")
    if session.refusal:
        notice.say(session.refusal, "error")
    elif session.fixing:
        notice.say("Working out the fix…", "title")
    elif session.ahead:
        words = "This is an earlier moment. Play trains on from here."
        notice.say(words, "title", "Back to the end", lambda: session.rewind(session.tip))
    elif finding:
        explains = is_fault or (ended and state.network.uses("step"))
        words, kind = ended if explains else finding.text, "error" if is_fault else "warning"
        notice.say(words, kind, finding.fix_label, session.apply_fix)
    elif ended:
        offer = "" if is_fault or state.network.uses("step") else "Train further"
        notice.say(ended, "error" if is_fault else "title", offer, session.play)
    elif look.presenting:
        notice.say("")
    else:
        words = _summary(state) if state.updates else "" if state.given else UNTRAINED
        words = "  ·  ".join(filter(None, (words, hint)))
        notice.say(words, "muted", *(invitation if invitation and not state.updates else ()))


def _summary(state: State) -> str:
    settings = state.experiment
    decayed = f", rate now {settings.rate_in(state.epoch):.3g}" * bool(settings.decay)
    return f"{cut(state.dataset.name)}, batch {state.batch_size:,}, seed {settings.seed}{decayed}"
