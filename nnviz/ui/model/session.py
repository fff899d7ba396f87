"""A page's run in progress, with its past."""

import math
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from PyQt6.QtCore import pyqtSignal

from nnviz.analysis.diagnosis.findings import Finding
from nnviz.data.dataset import Dataset
from nnviz.errors import UserError
from nnviz.training import edits
from nnviz.training.experiment import Experiment
from nnviz.training.history import Outcome
from nnviz.training.runs import Run
from nnviz.training.state import State
from nnviz.training.timeline import Timeline
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.pace import FLAT_OUT, Pace
from nnviz.ui.model.playback import Playback
from nnviz.ui.model.run_source import LocalTraining, RunSource
from nnviz.ui.model.task import Task
from nnviz.ui.model.undo import Moment, UndoStack

MOST_EARLIER_RUNS = 5
LONG_STEP = 8  # updates; a shorter step is over before anyone could pause it

_openings = count(1)


class Session(Playback):
    """`state` is what the window shows, and it is the truth.

    A change is made to it at once, and the source carries on from the result.
    """

    restarted = pyqtSignal()  # another run has taken the place of the one that was shown
    commanded = pyqtSignal()  # it is about to be edited, replaced or trained
    view_restored = pyqtSignal(object)  # a file's view comes and goes with its run

    def __init__(self, state: State, source: RunSource | None = None) -> None:
        super().__init__()
        self.source = source or LocalTraining()
        self.state = state
        self.timeline = Timeline()
        self.runs: tuple[Run, ...] = ()
        self.ahead: State | None = None  # the end of the run, while an earlier moment is shown
        self.finding: Finding | None = None
        self.undo_stack = UndoStack()
        self.read_view: Callable[[], object] = lambda: None
        self._opened = 0
        self.fixing = False  # a fix is being worked out; Play and Pause say what is to follow it
        self._fix = LatestTask(self, self._take_fix)
        self._goal: float | None = None  # the update at which the source stops, if it has begun
        self._queue: list[State] = []  # variants waiting their turn
        self._comparing = False
        self._start_source(0)

    @property
    def rate(self) -> float:
        return self._pace_in_force().rate_at(self.state.updates)

    @property
    def busy(self) -> bool:
        """Whether it is training, stepping, measuring or working out a fix."""
        return self._goal is not None or self.fixing

    @property
    def moving(self) -> bool:
        return self.running or self._steps_to_come > LONG_STEP

    @property
    def _steps_to_come(self) -> float:
        return 0 if self._goal is None or self.running else self._goal - self.state.updates

    @property
    def tip(self) -> State:
        """The furthest this run has got."""
        return self.ahead or self.state

    def moment(self) -> Moment:
        return Moment(self.tip, self.timeline, self.runs, self._opened, self.read_view())

    def play(self) -> None:
        if self.fixing:
            self.running = True
            self.changed.emit()
        else:
            self._train(math.inf)

    def pause(self) -> None:
        if self.fixing:
            self.running = False
            self.changed.emit()
        elif self.moving:
            self._stop()
            # A run that has just ended is still being measured, and keeps its own reason.
            outcome = self.state.outcome or Outcome("stopped", "Paused.")
            self.state = replace(self.state, outcome=outcome)
            self._start_source(0)

    def step(self) -> None:
        self._train(1)

    def step_epoch(self) -> None:
        self.step_epochs(1)

    def step_epochs(self, epochs: int) -> None:
        per_epoch = math.ceil(len(self.state.dataset.train) / self.state.batch_size)
        mid_step = self._steps_to_come > 0  # quick presses all count
        self._train((epochs - 1) * per_epoch + (per_epoch if mid_step else self.state.batches_left))

    def reset(self) -> None:
        self.restart("reset", edits.reset(self.state))

    def new_start(self) -> None:
        seed = (self.state.experiment.seed + 1 + secrets.randbelow(9998)) % 10_000
        fresh = State.begin(self.state.experiment.but(seed=seed), self.state.dataset)
        self.restart("new start", fresh)

    def set_pace(self, pace: Pace) -> None:
        self._comparing = False
        if self.running:
            self.source.set_pace(pace)
        super().set_pace(pace)

    def edit(self, label: str, change: Callable[[State], State], gesture: object = None) -> None:
        """Change the run as it stands, as one undoable step. If it is running, it keeps running."""
        try:
            changed = change(self.state)
        except UserError as mistake:
            self.refuse(str(mistake))
            return
        self.commanded.emit()
        if changed.start is not self.state.start and not changed.history:  # it begins afresh
            self.restart(label, changed, gesture, keep_running=True)
            return
        self.undo_stack.record(label, self.moment(), gesture)
        self._leave_the_future()
        self._carry_on(changed, self.running)

    def rename(self, dataset: Dataset) -> None:
        """Give every moment of the run the same examples under other names."""
        self.commanded.emit()
        self.undo_stack.record("change of name", self.moment())
        self.timeline = Timeline(tuple(replace(s, dataset=dataset) for s in self.timeline.states))
        self.ahead = self.ahead and replace(self.ahead, dataset=dataset)
        self._carry_on(replace(self.state, dataset=dataset), self.running)

    def apply_fix(self) -> None:
        """Do what the diagnosis advises, once. Finding out what to do may take some training."""
        if finding := self.finding:
            self.source.stop()
            self.finding, self.fixing, self._goal = None, True, None
            self._fix.request(partial(_tried_fix, finding, self.state))
            self.clock.start()
            self.changed.emit()

    def configure(self, experiment: Experiment, gesture: object = None) -> None:
        """Raises UserError if the settings do not fit the data."""
        if experiment != self.state.experiment:
            changed = edits.reconfigure(self.state, experiment)
            self.edit("change of settings", lambda _: changed, gesture)

    def restart(
        self, label: str, state: State, gesture: object = None, keep_running: bool = False
    ) -> None:
        """Put another run in this one's place, which stays on the plots and can be brought back."""
        self.commanded.emit()
        self.undo_stack.record(label, self.moment(), gesture)
        running = self.running and keep_running
        self._stop()
        self._begin(state, running)

    def take_up(self, runs: Sequence[Run], shown: State | None) -> None:
        """Give a run that has just been opened the earlier runs and moment that were saved."""
        self._opened = next(_openings)
        self.runs = tuple(runs[-MOST_EARLIER_RUNS:]) or self.runs
        if shown:
            self.timeline = Timeline((shown, self.tip))
        self.rewind(shown or self.tip)

    def compare(self, variants: Sequence[Experiment]) -> None:
        """Run each variant flat out, one after another."""
        try:
            for experiment in variants:
                experiment.check_trainable()
            first, *others = (State.begin(variant, self.state.dataset) for variant in variants)
        except UserError as mistake:
            self.refuse(str(mistake))
            return
        self.commanded.emit()
        self.undo_stack.record("comparison", self.moment())
        self._stop()
        self._queue, self._comparing = others, True
        self._begin(first, running=True)

    def rewind(self, checkpoint: State) -> None:
        """Show an earlier moment. The rest of the run is kept until something replaces it."""
        self._stop()
        tip = self.tip
        self.ahead = tip if checkpoint.updates < tip.updates else None
        self.state = checkpoint if self.ahead else tip
        self._start_source(0)

    def show(self, state: State) -> None:
        """Move to a state of this run that was worked out elsewhere, and stay there."""
        self.commanded.emit()
        self._stop()
        self._branch()
        self._carry_on(state, running=False)

    def restore(self, moment: Moment) -> None:
        self.commanded.emit()
        self._stop()
        self.ahead, self.finding = None, None
        self.state, self.timeline, self.runs = moment.state, moment.timeline, moment.runs
        self.restarted.emit()
        self._start_source(0)
        if moment.opened != self._opened:
            self._opened = moment.opened
            self.view_restored.emit(moment.view)

    def forget_runs(self) -> None:
        self.undo_stack.record("clearing of earlier runs", self.moment())
        self.runs = ()
        self.changed.emit()

    def settle(self) -> None:
        self._fix.settle()
        while self._goal is not None and (not self.running or self.state.experiment.epochs):
            self.source.wait()
            self.frame()

    def shut_down(self) -> None:
        self._stop()
        self.source.wait()

    def frame(self) -> None:
        if self._goal is None:
            return
        self.state, checkpoints, self.finding, has_ended, error = self.source.report()
        if checkpoints and not self.ahead:
            self.timeline = self.timeline.add(*checkpoints)
        if has_ended and self._queue and not error:
            self.changed.emit()  # so that recovery sees its end
            self._begin(self._queue.pop(0), running=True)
            return
        if has_ended:
            self._stop()
        if error:
            self.state = replace(self.state, outcome=Outcome("failed", f"Training failed: {error}"))
        self.changed.emit()
        if error:
            raise error

    def _take_fix(self, result: tuple[Finding, State | UserError]) -> None:
        finding, fixed = result
        if isinstance(fixed, State):
            self.edit(f"“{finding.fix_label}”", lambda _: fixed)
        else:
            self._carry_on(self.state, self.running)
            self.refuse(str(fixed))

    def _train(self, batches: float) -> None:
        try:
            self.state.experiment.check_trainable()
        except UserError as mistake:
            self.refuse(str(mistake))
            return
        self.commanded.emit()
        batches += self._steps_to_come
        self._stop()
        self._branch()
        self.state = replace(self.state, outcome=None)
        self._start_source(batches)

    def _branch(self) -> None:
        if self.ahead:
            self.undo_stack.record("training on from an earlier moment", self.moment())
            self._leave_the_future()

    def _leave_the_future(self) -> None:
        if self.ahead:
            self._keep_run()
            self.ahead = None
            self.timeline = self.timeline.add(self.state)

    def _keep_run(self) -> None:
        if self.tip.updates and self.tip.history:
            self.runs = (*self.runs, Run.of(self.tip))[-MOST_EARLIER_RUNS:]

    def _begin(self, state: State, running: bool) -> None:
        self._keep_run()
        self.state, self.timeline, self.ahead, self.finding = state, Timeline(), None, None
        self.restarted.emit()
        self._carry_on(state, running)

    def _carry_on(self, state: State, running: bool) -> None:
        if state.experiment != self.state.experiment:  # its advice was for the old settings
            self.finding = None
        self.state = state
        if running and not state.experiment.is_trainable:
            self._stop()
            running = False
        self._start_source(math.inf if running else 0)

    def _start_source(self, batches: float) -> None:
        self._fix.cancel()
        self.running, self.fixing, self.refusal = batches == math.inf, False, ""
        self._goal = self.state.updates + batches
        pace = self._pace_in_force() if self.running else FLAT_OUT
        self.source.start(self.state, batches, pace, self.finding)
        if not self.clock.isActive():
            self.clock.start()
        self.changed.emit()

    def _pace_in_force(self) -> Pace:
        return FLAT_OUT if self._comparing else self.pace

    def _stop(self) -> None:
        self.source.stop()
        self._fix.cancel()
        self.clock.stop()
        self.running = self.fixing = self._comparing = False
        self._goal, self._queue = None, []


def _tried_fix(finding: Finding, state: State, task: Task) -> tuple[Finding, State | UserError]:
    try:
        return finding, finding.fix(state)
    except UserError as mistake:
        return finding, mistake
