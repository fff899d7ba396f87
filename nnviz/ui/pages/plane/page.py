"""The Plane page."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from nnviz.analysis.scene import Example, Scene
from nnviz.data.builtin.plane import PlaneSet, features_of, with_features
from nnviz.data.builtin.plane_painting import is_home_made, with_classes
from nnviz.data.dataset import Dataset
from nnviz.data.features import SINES, polynomial
from nnviz.training.experiment import Experiment
from nnviz.training.plane_presets import DEFAULT, suited
from nnviz.training.state import State
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.prediction_tabs import PredictionTabs
from nnviz.ui.pages.plane.data_controls import DataControls
from nnviz.ui.pages.plane.feature_controls import FeatureControls, in_order
from nnviz.ui.pages.plane.heat_maps import NeuronMaps
from nnviz.ui.pages.plane.legend import PlaneLegend
from nnviz.ui.pages.plane.plane_model import SETTINGS, PlaneModel
from nnviz.ui.pages.plane.plane_view import PlanePicture
from nnviz.ui.pages.plane.toolbox import Toolbox
from nnviz.ui.views.regions.grid_pass import GridPasses
from nnviz.ui.widgets.controls import Button, Dropdown, column, holder, row


class PlanePage(NetworkPage):
    name = "plane"
    hint = "Press Space to train. Point at the plane to probe it, or pick a colour and paint."

    def __init__(self) -> None:
        super().__init__()
        self.plane_model = plane_model = PlaneModel(self.view_model)
        self._built_in = PlaneSet()  # the latest, whose settings the next one takes over
        self._example_index = -1
        self._classes = plane_model.dataset.class_names
        self._resume = False  # training, when the slider that is held is let go
        self._passes = GridPasses(self.view_model)
        maps = NeuronMaps(self._passes)
        self.view_model.choose_example = plane_model.example
        self.network_view.portraits = lambda scene, shown: maps.of(
            scene, shown, plane_model.extent, self.session.running
        )
        self.legend.has_heat_maps = True
        self._fill_input()
        self._fill_output()
        self.input.least_width = 210
        self.prediction_tabs = PredictionTabs(self, self._probe_example)
        for name in SETTINGS:
            self.bind(name, partial(self._setting, name), partial(self._set_plane, name))
        self.view_model.watch(self, self._show, every_ms=100)
        self.view_model.set()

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
        if source != experiment.data:
            gesture = None if setting in ("shape", "draw") else setting
            self._begin(label, experiment.but(data=source), source.load(), gesture)
        if setting == "shape":
            self.plane_model.set(tool="paint" if value == "blank" else "probe")

    def set_features(self, features: tuple[str, ...], gesture: object = None) -> None:
        state = self.session.state
        dataset, source = with_features(state.dataset, features), state.experiment.data
        if isinstance(source, PlaneSet):
            source = replace(source, features=features)
        if features != features_of(state.dataset):
            self._begin("change of features", state.experiment.but(data=source), dataset, gesture)

    def toggle_feature(self, term: str) -> None:
        self.set_features(in_order(set(features_of(self.plane_model.dataset)) ^ {term}))

    def set_order(self, order: int) -> None:
        sines = tuple(term for term in SINES if term in features_of(self.plane_model.dataset))
        self.set_features(polynomial(order) + sines, gesture="order")

    def preset_state(self, name: str) -> State:
        """A preset brings its own points, unless those on show were painted or opened."""
        state, preset = self.session.state, self.spec.presets[name]
        if isinstance(state.experiment.data, PlaneSet):
            return super().preset_state(name)
        dataset = with_features(state.dataset, features_of(preset.data.load()))
        preset = preset.but(data=state.experiment.data, seed=state.experiment.seed)
        return State.begin(suited(preset, dataset), dataset)

    def step_example(self, by: int) -> None:
        self._probe_example((self._example_index + by) % len(self.plane_model.dataset.examples))

    def _setting(self, name: str) -> Any:
        return getattr(self.plane_model.view, name)

    def _set_plane(self, name: str, value: Any) -> None:
        self.plane_model.set(**{name: value})

    def _probe_example(self, index: int) -> None:
        self._example_index = index
        self.plane_model.put_probe(Example.of(self.plane_model.dataset.examples, index))

    def _fill_input(self) -> None:
        self.data_controls = data = DataControls()
        self.feature_controls = features = FeatureControls()
        self.input.add_tab("data", "Data", "The points to learn", data)
        self.input.add_tab("features", "Features", "What the network is told of each", features)
        data.asked.connect(partial(self.attempt, self.change_set))
        features.toggled.connect(partial(self.attempt, self.toggle_feature))
        features.order.chosen.connect(partial(self.attempt, self.set_order))
        for slider in (*data.sliders.values(), features.order):
            slider.sliderPressed.connect(self._pause_for_drag)
            slider.sliderReleased.connect(self._resume_after_drag)
        for controls in (data, features):
            self.view_model.watch(controls, controls.show_scene, every_ms=100)
        self.session.restarted.connect(self._show_new_run)

    def _fill_output(self) -> None:
        plane_model = self.plane_model
        self.plane = PlanePicture(self.view_model, plane_model, self._passes)
        self.key = PlaneLegend(self.view_model, plane_model)
        self.toolbox = Toolbox(plane_model)
        picture = column(row(self.plane, self.toolbox, spacing=0), self.key, spacing=0)
        self.output.add_tab("output", "Output", "", holder(picture))
        self.region_choice = Dropdown(
            "Region", "Show the class that wins, or one output against the rest", {}, "quiet"
        )
        self.region_choice.chosen.connect(self._choose_region)
        self._regions_offered: tuple[str, ...] | None = None
        self.switches = {
            "held_out": Button("Test", "Show the points that it never trains on", kind="quiet"),
            "sharp": Button("Sharp", "Show only the answer, not how sure it is", kind="quiet"),
        }
        self.output.heading.addWidget(self.region_choice)
        for name, switch in self.switches.items():
            switch.setCheckable(True)
            switch.clicked.connect(partial(self._set_plane, name))
            self.output.heading.addWidget(switch)
        self.output.resized.connect(lambda: self._show(self.view_model.scene))

    def _begin(self, label: str, experiment: Experiment, data: Dataset, gesture: object) -> None:
        """Other points need a new run: old weights may have learned what is now the test set."""
        was = self.session.state.dataset
        same_task = data.is_regression == was.is_regression and is_home_made(was)
        keep = same_task or data.train is was.train
        experiment = experiment.fitted_to(data) if keep else suited(experiment, data)
        self.session.restart(label, State.begin(experiment, data), gesture, keep_running=True)

    def _pause_for_drag(self) -> None:
        """Training waits while a slider is dragged, or each notch would leave a run behind."""
        self._resume = self.session.running
        self.session.pause()

    def _resume_after_drag(self) -> None:
        if self._resume:
            self.session.play()

    def _choose_region(self, region: int | None) -> None:
        self.plane_model.set(region=region)
        self.view_model.set(pinned=None)

    def _show_new_run(self) -> None:
        """A chosen region belongs to its classes, and goes when they do."""
        classes = self.plane_model.dataset.class_names
        self.plane_model.pointed = None
        if classes != self._classes:
            self._classes = classes
            self.plane_model.view = replace(self.plane_model.view, region=None)

    def _is_roomy(self) -> bool:
        """Whether the output's heading has room for all of its controls."""
        parts = [self.output.tabs, *self.switches.values()]
        parts += [self.region_choice] * bool(self._regions_offered)
        return sum(part.sizeHint().width() + 2 for part in parts) + 12 < self.output.width()

    def _show(self, scene: Scene) -> None:
        self.toolbox.show_scene(scene)
        names = scene.dataset.class_names if scene.network.output_size > 1 else ()
        if names != self._regions_offered:
            self._regions_offered = names
            own = {at: name if len(name) < 12 else f"{name[:10]}…" for at, name in enumerate(names)}
            self.region_choice.set_options({None: "All"} | own)
            self.region_choice.setVisible(bool(names))
        region = self.plane_model.view.region
        self.region_choice.show_choice(region if region in range(len(names)) else None)
        has_held_out = scene.dataset.held_out is not None
        self.switches["held_out"].setVisible(has_held_out and self._is_roomy())
        for name, switch in self.switches.items():
            switch.setChecked(self._setting(name))
