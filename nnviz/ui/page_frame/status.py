"""How a run stands: its figures in the transport bar, and its line at the foot of the page."""

from PyQt6.QtCore import Qt

from nnviz.analysis.scene import Scene
from nnviz.training.state import State
from nnviz.ui.model.numbers import score_text
from nnviz.ui.model.session import Session
from nnviz.ui.page_frame.notice import Notice
from nnviz.ui.page_frame.transport import Transport
from nnviz.ui.widgets.controls import Figure, Label

LARGE_SET = 5000  # examples; smaller sets soon reach thousands of epochs


class RunFigures:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self.epoch = Figure("Finished epochs", "000")
        self.epoch.setObjectName("epoch")
        self._title = Figure("What is scored", "Validation", "tag", lines=2)
        self._title.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.score = Figure("Score", "0.000 %")
        for widget in (Label("Epoch", "muted"), self.epoch, self._title, self.score):
            transport.figures.addWidget(widget)

    def show_scene(self, scene: Scene) -> None:
        state, data, width = scene.state, scene.dataset, self.epoch.width()
        digits = max(len(str(state.epoch)), 3 if len(data.train) > LARGE_SET else 4)
        self.epoch.reserve("0" * digits)
        if self.epoch.width() != width:
            self._transport.fit()
        self.epoch.setText(str(state.epoch))
        part = data.name_of(data.held_out).capitalize()
        self._title.setText(f"{part}\n{'error' if data.is_regression else 'accuracy'}")
        if scene.concealed:
            self.score.setText("?")
        elif state.score is not None:
            self.score.setText(score_text(state.score, data.is_regression))


def tell_about_run(notice: Notice, session: Session, hint: str) -> None:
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
    else:
        notice.say(_summary(state) if state.updates else hint)


def _summary(state: State) -> str:
    settings, data = state.experiment, state.dataset
    return (
        f"{settings.shape} on {data.name}  ·  rate {settings.rate_in(state.epoch):.3g}  ·  "
        f"batch {state.batch_size:,}  ·  seed {settings.seed}"
    )
