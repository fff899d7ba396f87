"""What the Data and Features tabs do to the run."""

from typing import Any

from msgspec.structs import replace

from nnviz.data.builtin.plane import PlaneSet, features_of, with_features
from nnviz.data.builtin.plane_painting import is_home_made, with_classes
from nnviz.data.builtin.plane_shapes import SHAPES
from nnviz.data.dataset import Dataset
from nnviz.data.features import PLAIN, SINES, polynomial
from nnviz.training.experiment import Experiment
from nnviz.training.plane_presets import DEFAULT, suited
from nnviz.training.state import State
from nnviz.ui.model.session import Session
from nnviz.ui.pages.plane.feature_controls import in_order
from nnviz.ui.pages.plane.plane_model import PlaneModel


class DataChanges:
    def __init__(self, session: Session, model: PlaneModel) -> None:
        self.session, self.plane_model = session, model
        self._built_in = PlaneSet()  # the latest, whose settings the next one takes over
        self._resume = False  # training, when the slider that is held is let go

    def change_set(self, setting: str, value: Any) -> None:
        """Change one field of the built-in set. A shape also takes the place of other data."""
        state, label = self.session.state, "change of data"
        experiment, data = state.experiment, state.dataset
        if isinstance(experiment.data, PlaneSet):
            self._built_in = experiment.data
        elif setting == "classes":
            self.plane_model.change(label, lambda data: with_classes(data, value), setting)
            return
        elif is_home_made(data):
            classes = len(data.class_names) or self._built_in.classes
            self._built_in = replace(self._built_in, features=features_of(data), classes=classes)
        else:
            experiment = DEFAULT.but(seed=experiment.seed)
        source = replace(self._built_in, **{setting: value})
        if SHAPES[source.shape].inputs != data.train.inputs.shape[1]:
            source = replace(source, features=PLAIN)
        if source != experiment.data:
            gesture = None if setting in ("shape", "draw") else setting
            self._begin(label, experiment.but(data=source), source.load(), gesture)
        if setting == "shape":
            self.plane_model.set(tool="paint" if value == "blank" else "probe")

    def set_features(self, features: tuple[str, ...], gesture: object = None) -> None:
        state = self.session.state
        dataset, source = with_features(state.dataset, features), state.experiment.data
        features = features_of(dataset)
        if isinstance(source, PlaneSet):
            source = replace(source, features=features)
        if features != features_of(state.dataset):
            self._begin("change of features", state.experiment.but(data=source), dataset, gesture)

    def toggle_feature(self, term: str) -> None:
        self.set_features(in_order(set(features_of(self.plane_model.dataset)) ^ {term}))

    def set_order(self, order: int) -> None:
        sines = tuple(term for term in SINES if term in features_of(self.plane_model.dataset))
        self.set_features(polynomial(order) + sines, gesture="order")

    def pause_for_drag(self) -> None:
        """Training waits while a slider is dragged, or each notch would leave a run behind."""
        self._resume = self.session.running
        self.session.pause()

    def resume_after_drag(self) -> None:
        if self._resume:
            self.session.play()

    def _begin(self, label: str, experiment: Experiment, data: Dataset, gesture: object) -> None:
        """Other points need a new run: old weights may have learned what is now the test set."""
        was = self.session.state.dataset
        same_task = data.is_regression == was.is_regression and is_home_made(was)
        keep = same_task or data.train is was.train
        experiment = experiment.fitted_to(data) if keep else suited(experiment, data)
        self.session.restart(label, State.begin(experiment, data), gesture, keep_running=True)
