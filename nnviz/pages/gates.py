"""Gates: logic from hand-set weights, or learned."""

import math
from functools import partial
from typing import Annotated, Literal, get_args

from msgspec import Meta

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.pages.network_page import TARGETS, NetworkPageView, NetworkTabs, Situation
from nnviz.pages.run_facts import RUN_FACTS
from nnviz.pages.scene_facts import SCENE_FACTS
from nnviz.pages.spec import FactSpec, PageSpec
from nnviz.training.presets import gate_state, truth_table_experiment

MAJORITY = TruthTable((0, 0, 0, 1, 0, 1, 1, 1))
ODD = TruthTable((0, 1, 1, 0, 1, 0, 0, 1))
ControlName = Literal["gates", "switches", "units", "gain", "learn"]
PictureName = Literal["table", "regions", "curve"]


class GatesTabs(NetworkTabs, frozen=True):
    input: Literal["gate"] | None = None
    network: Literal["network"] | None = None
    output: Literal["table"] | None = None


class GatesView(NetworkPageView, frozen=True):
    inputs: Annotated[tuple[bool | int, ...], Meta(max_length=3)] = ()
    controls: tuple[ControlName, ...] = get_args(ControlName)
    pictures: tuple[PictureName, ...] = get_args(PictureName)
    tabs: GatesTabs = GatesTabs()


def _input(number: int, now: Situation) -> int:
    return int(now.scene.example.raw[number - 1 : number].any())


def _second_output(now: Situation) -> float:
    return float(now.scene.a(-1)[1]) if now.state.dataset.has_bits else math.nan


SPEC = PageSpec(
    GatesView,
    RUN_FACTS
    | SCENE_FACTS
    | {f"x{n}": FactSpec(int, f"input {n}", partial(_input, n)) for n in (1, 2, 3)}
    | {"second_output": FactSpec(float, "the second output, if there is one", _second_output)},
    f"{TARGETS} gate and or not nor nand xor xnor half-adder input-x1 input-x2 input-x3 sigmoid "
    "perceptron scaling multiplier multiplier-c hidden-units learn output truth-table "
    "decision-regions",
    partial(gate_state, "xnor"),
    {
        "learn AND": truth_table_experiment(TruthTable((0, 0, 0, 1)), (), "step"),
        "learn XOR": truth_table_experiment(TruthTable((0, 1, 1, 0)), (4,)),
        "3 inputs": truth_table_experiment(MAJORITY, (3,)),
        "deeper": truth_table_experiment(ODD, (4, 3)),
        "learn to add": truth_table_experiment(TruthTable((0, 1, 1, 0), (0, 0, 0, 1)), (4,)),
    },
)
