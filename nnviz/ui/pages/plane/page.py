"""The Plane page."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Example, Scene
from nnviz.data.builtin.plane import PlaneSet, features_of, has_one_input, with_features
from nnviz.data.builtin.plane_painting import is_home_made
from nnviz.data.features import PLAIN
from nnviz.pages.spec import as_id
from nnviz.parse_input import parse_number
from nnviz.training.plane_presets import suited
from nnviz.training.state import State
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.numbers import number
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.prediction_tabs import PredictionTabs
from nnviz.ui.page_frame.stage import Arrangement, Column
from nnviz.ui.pages.plane.data_changes import DataChanges
from nnviz.ui.pages.plane.data_controls import DataControls
from nnviz.ui.pages.plane.feature_controls import FeatureControls
from nnviz.ui.pages.plane.gliding_network import GlidingNetwork
from nnviz.ui.pages.plane.heat_maps import NeuronMaps
from nnviz.ui.pages.plane.input_fold import InputFold
from nnviz.ui.pages.plane.legend import PlaneLegend
from nnviz.ui.pages.plane.options import Options
from nnviz.ui.pages.plane.plane_model import SETTINGS, PlaneModel
from nnviz.ui.pages.plane.plane_view import PlanePicture
from nnviz.ui.pages.plane.reading import HEIGHT, Reading
from nnviz.ui.pages.plane.toolbox import Toolbox
from nnviz.ui.theme import look
from nnviz.ui.views.regions.grid_pass import GridPasses
from nnviz.ui.widgets.controls import column, holder, row, stand_in_for
from nnviz.ui.widgets.panel import Panel

# Shares of the page's width. Each layer beyond the usual ones takes a little from the plane.
PICTURE, PLANE, LEAST_PLANE, A_LAYER, INPUT = 73, 41, 32, 2.5, 17
USUAL_LAYERS = 4


class PlanePage(NetworkPage):
    name = "plane"
    hint = "Point at the plane to probe it, or take the brush and paint."

    def __init__(self) -> None:
        super().__init__()
        self.plane_model = model = PlaneModel(self.view_model)
        self.changes = DataChanges(self.session, model)
        self._classes = model.dataset.class_names
        self._passes = GridPasses(self.view_model)
        self.gliding = GlidingNetwork(self.view_model, self._show_glide)
        maps = NeuronMaps(self._passes)
        self.view_model.choose_example = model.example
        self.network_view.portraits = lambda scene, shown: maps.of(
            scene, self.gliding.of(scene), shown, model.extent
        )
        self.network_view.value_clicked.connect(self._ask_for_value)
        self._fill_input()
        self._fill_output()
        self.input.least_width = 218
        self.network.share, self.output.share = PICTURE - PLANE, PLANE
        self.prediction_tabs = PredictionTabs(self, model.probe_row)
        for name in SETTINGS:
            self.bind(name, partial(self._setting, name), partial(self._set_plane, name))
        self.bind("example", lambda: model.row, model.probe_row)
        self.session.restarted.connect(self._show_new_run)
        self.view_model.watch(self, self._show, every_ms=100)
        self.view_model.set()

    def usual_arrangement(self) -> Arrangement:
        stage: tuple[Column, ...] = (("network",), ("output",))
        if self.network.tab != "network":
            return Arrangement(stage, ("details",), ("network",), {"network": 47, "output": 26})
        network = self.session.state.network
        layers = len(network.sizes) + (network.output_size > 1)
        plane = max(PLANE - A_LAYER * max(layers - USUAL_LAYERS, 0), LEAST_PLANE)
        shares = {"network": PICTURE - plane, "output": plane}
        if self.fold.is_open and "input" not in self.hidden_panels:
            shares = {name: share * (1 - INPUT / PICTURE) for name, share in shares.items()}
            stage, shares["input"] = (("input",), *stage), INPUT
        return Arrangement(stage, ("details",), ("network", "output"), shares)

    def fit_to_arrangement(self) -> None:
        self.fold.fit_to_arrangement()
        self.network_view.beside_plot = self.output.isVisibleTo(self)
        self.view_model.set()

    def figure_of(self, panel: Panel) -> QWidget | None:
        is_picture = panel in (self.network, self.output) and self.network.tab == "network"
        return self.stage.picture if is_picture else super().figure_of(panel)

    def hide_panels(self, names: Iterable[str], shares: Mapping[str, int] | None = None) -> None:
        self.fold.chosen = None
        super().hide_panels(names, shares)

    def stress(self, target: str | None) -> None:
        self.options.pointed_at = as_id(target or "")
        if self.input.isAncestorOf(self.target(target or "")):
            self.fold.chosen = None
        super().stress(target)

    def preset_state(self, name: str) -> State:
        """A preset brings its own points, unless those on show were painted or opened."""
        state, preset = self.session.state, self.spec.presets[name]
        if isinstance(state.experiment.data, PlaneSet):
            return super().preset_state(name)
        data = preset.data.load()
        dataset = with_features(state.dataset, PLAIN if has_one_input(data) else features_of(data))
        preset = preset.but(data=state.experiment.data, seed=state.experiment.seed)
        return State.begin(suited(preset, dataset), dataset)

    def step_example(self, by: int) -> None:
        self.plane_model.step_row(by)

    def _setting(self, name: str) -> Any:
        return getattr(self.plane_model.view, name)

    def _set_plane(self, name: str, value: Any) -> None:
        self.plane_model.set(**{name: value})

    def _fill_input(self) -> None:
        self.data_controls = data = DataControls()
        self.feature_controls = features = FeatureControls()
        self.input.add_tab("data", "Data", "The points to learn", data)
        self.input.add_tab("features", "Features", "What the network is told of each", features)
        self.input.setContentsMargins(0, 0, 12, 0)
        self.fold, changes = InputFold(self), self.changes
        data.asked.connect(partial(self.attempt, changes.change_set))
        features.toggled.connect(partial(self.attempt, changes.toggle_feature))
        features.order.chosen.connect(partial(self.attempt, changes.set_order))
        for slider in (*data.sliders.values(), features.order):
            slider.sliderPressed.connect(changes.pause_for_drag)
            slider.sliderReleased.connect(changes.resume_after_drag)
        for name, controls in (("data", data), ("features", features)):
            stand_in_for(controls, name)
            self.view_model.watch(controls, controls.show_scene, every_ms=100)

    def _fill_output(self) -> None:
        view_model, model = self.view_model, self.plane_model
        self.plane = PlanePicture(view_model, model, self._passes, self.gliding)
        self.reading, self.toolbox = Reading(view_model, model), Toolbox(model)
        self.options = Options(view_model, model)
        headline = row(self.reading, self.options, self.toolbox, spacing=2, stretch=(1,))
        self.output.add_tab("output", "Output", "", holder(column(headline, self.plane, spacing=2)))
        self.output.menu_opening.connect(self.options.offer)
        self.output.resized.connect(self._centre_plane)
        self.legend.setParent(None)
        self.legend.deleteLater()
        self.legend = PlaneLegend(model, self.stage.picture, self.network_view, self.plane)

    def _centre_plane(self) -> None:
        """Where the square cannot use the height, its headline comes down with it."""
        width, height = (side / look.scale for side in (self.output.width(), self.output.height()))
        height -= HEIGHT + 6
        spare = look.px((height - self.plane.useful_height(width, height)) / 2)
        self.output.setContentsMargins(0, spare, 0, spare)

    def _values(self, scene: Scene, units: Sequence[int]) -> list[Span]:
        return [Span(number(float(scene.example.raw[0]), 4))] * len(units)

    def _ask_for_value(self, unit: int) -> None:
        value = f"{self.view_model.example.raw[0]:.6g}"
        self.network_view.type_at_input(unit, value, partial(self.attempt, self._probe_at))

    def _probe_at(self, text: str) -> None:
        self.plane_model.put_probe(Example(np.array([parse_number(text, "The input")])))

    def _show_glide(self) -> None:
        self.plane.update()
        if self.network_view.isVisible():
            self.network_view.show_scene(self.view_model.scene)

    def _show_new_run(self) -> None:
        """A chosen region belongs to its classes, and goes when they do."""
        classes = self.plane_model.dataset.class_names
        self.plane_model.pointed = None
        if classes != self._classes:
            self._classes = classes
            self.plane_model.view = replace(self.plane_model.view, region=None)

    def _show(self, scene: Scene) -> None:
        self.toolbox.show_scene(scene)
        self.options.show_scene(scene)
        self._centre_plane()
        data, view = scene.dataset, self.network_view
        can_type = has_one_input(data) and not (is_home_made(data) or data.transform.terms)
        if can_type != bool(view.input_values):
            view.input_values = self._values if can_type else None
            view.show_scene(scene)
