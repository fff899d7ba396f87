"""How the plane is drawn: Test, Sharp and Region. They are in the page's menu, and each has a
control over the plane while it is not as usual, or a lesson points at it."""

from functools import partial

from PyQt6.QtWidgets import QMenu, QWidget

from nnviz.analysis.scene import Scene
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.widgets.controls import Button, Dropdown, row
from nnviz.ui.widgets.popup import add_tick, submenu

MOST_REGIONS = 40  # in the menu. Any output can be clicked


class Options(QWidget):
    def __init__(self, view_model: ViewModel, model: PlaneModel) -> None:
        super().__init__()
        self._view_model, self._model = view_model, model
        self.pointed_at = ""  # a lesson's target
        tip = "Show the class that wins, or one output against the rest"
        self.region = Dropdown("Region", tip, {}, "quiet")
        self.region.chosen.connect(self._choose_region)
        self._regions: dict[int | None, str] = {}
        self.test = Button("Test", "Show the points that it never trains on", kind="quiet")
        self.sharp = Button("Sharp", "Show only the answer, not how sure it is", kind="quiet")
        for name, switch in (("held_out", self.test), ("sharp", self.sharp)):
            switch.setCheckable(True)
            switch.clicked.connect(partial(self._flip, name))
        self.setLayout(row(self.region, self.test, self.sharp, spacing=2))

    def offer(self, menu: QMenu) -> None:
        view = self._model.view
        if self._model.dataset.held_out:
            add_tick(menu, "Test points", view.held_out, partial(self._flip, "held_out"))
        add_tick(menu, "Sharp regions", view.sharp, partial(self._flip, "sharp"))
        if self._regions:
            regions = submenu(menu, "Region")
            for region, name in list(self._regions.items())[: MOST_REGIONS + 1]:
                choose = partial(self._choose_region, region)
                add_tick(regions, name.replace("&", "&&"), region == self.region_shown, choose)

    @property
    def region_shown(self) -> int | None:
        region = self._model.view.region
        return region if region in self._regions else None

    def show_scene(self, scene: Scene) -> None:
        view = self._model.view
        regions: dict[int | None, str] = {}
        if scene.network.output_size > 1:
            names = (n if len(n) < 12 else f"{n[:10]}…" for n in scene.dataset.class_names)
            regions = dict([(None, "All"), *enumerate(names)])
        if regions != self._regions:
            self._regions = regions
            self.region.set_options(regions)
        self.region.show_choice(self.region_shown)
        self.test.setChecked(view.held_out)
        self.sharp.setChecked(view.sharp)
        is_wanted = self.region_shown is not None or self.pointed_at == "region"
        self.region.setVisible(bool(regions) and is_wanted)
        is_wanted = not view.held_out or self.pointed_at == "test"
        self.test.setVisible(scene.dataset.held_out is not None and is_wanted)
        self.sharp.setVisible(view.sharp or self.pointed_at == "sharp")

    def _flip(self, name: str, *_: object) -> None:
        self._model.set(**{name: not getattr(self._model.view, name)})

    def _choose_region(self, region: int | None) -> None:
        self._model.set(region=region)
        self._view_model.set(pinned=None)
