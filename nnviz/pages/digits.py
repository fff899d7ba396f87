"""Digits: handwriting, or any set of small grey pictures."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from nnviz.analysis import decoder
from nnviz.data.images.pictures import WORKING_SIDE
from nnviz.pages.network_page import PREDICTION_TARGETS, NetworkTabs, PredictionsView, Situation
from nnviz.pages.run_facts import RUN_FACTS
from nnviz.pages.scene_facts import SCENE_FACTS
from nnviz.pages.spec import Fact, FactSpec, PageSpec, ViewPart
from nnviz.training.presets import BOOK, PRESETS
from nnviz.training.state import State

MOST_POINTS = 20_000  # of a drawing
Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=-360, le=360)]
DecoderWeight = Annotated[float, Meta(ge=decoder.LEAST_WEIGHT, le=decoder.MOST_WEIGHT)]


class DigitsTabs(NetworkTabs, frozen=True):
    input: Literal["test", "draw"] | None = None
    output: Literal["answer", "binary"] | None = None


class SavedPicture(ViewPart, frozen=True):
    columns: Annotated[int, Meta(ge=1, le=WORKING_SIDE)]
    ink: bytes  # row by row, a byte for each pixel

    def __post_init__(self) -> None:
        if len(self.ink) % self.columns or not 0 < len(self.ink) // self.columns <= WORKING_SIDE:
            raise ValueError("the picture's ink does not fill its rows")


class Amounts(ViewPart, frozen=True):
    across: Amount = 0  # pixels
    down: Amount = 0
    turn: Amount = 0  # degrees clockwise
    noise: Amount = 0  # per cent


class DigitsView(PredictionsView, frozen=True):
    """`example` opens the test images, and `drawing` the pad, unless `tabs` says otherwise."""

    example: int = 0
    drawing: tuple[tuple[tuple[Share, Share], ...], ...] = ()  # strokes of (across, down)
    picture: SavedPicture | None = None
    centring: bool = True
    distortion: Amounts | bool | None = None  # anything but amounts closes the sliders
    decoder_weight: DecoderWeight = decoder.WEIGHT
    tabs: DigitsTabs = DigitsTabs()

    def __post_init__(self) -> None:
        if sum(map(len, self.drawing)) > MOST_POINTS:
            raise ValueError(f"a drawing can have at most {MOST_POINTS:,} points")

    @property
    def amounts(self) -> Amounts:
        return self.distortion if isinstance(self.distortion, Amounts) else Amounts()


def _is_drawn(now: Situation) -> bool:
    return now.view.tabs.input == "draw" and bool(now.view.drawing or now.view.picture)


def _amount(name: str, now: Situation) -> float:
    return getattr(now.view.amounts, name)


def _of_decoder(kind: type[Fact], meaning: str, compute: Callable[[Situation], Fact]) -> FactSpec:
    """Only the ten digits can be written as bits."""
    return FactSpec(
        kind, meaning, lambda s: compute(s) if decoder.digits_of(s.state.dataset) else None
    )


def _decoded(now: Situation) -> decoder.Decoded:
    return decoder.Decoded.of(now.scene, now.view.decoder_weight)


def _accuracy(which: int, now: Situation) -> float:
    known = now.predictions
    return decoder.accuracies(known, now.view.decoder_weight)[which] if known else math.nan


FACTS = {
    "drawn": FactSpec(bool, "whether the pad is on show, with something on it", _is_drawn),
    "strokes": FactSpec(int, "strokes on the pad", lambda s: len(s.view.drawing)),
    "centring": FactSpec(bool, "whether a drawing is sized and centred", lambda s: s.view.centring),
    "distorted": FactSpec(
        bool, "whether any slider is moved", lambda s: s.view.amounts != Amounts()
    ),
    **{
        f"distortion_{name}": FactSpec(float, f"the slider for {name}", partial(_amount, name))
        for name in Amounts.__struct_fields__
    },
    "decoder_weight": _of_decoder(float, "the decoder's w", lambda s: s.view.decoder_weight),
    "decoder_bias": _of_decoder(float, "its bias", lambda s: -s.view.decoder_weight / 2),
    "decoder_bits": _of_decoder(str, "its four bits", lambda s: _decoded(s).bits),
    "decoder_number": _of_decoder(int, "the number that they make", lambda s: _decoded(s).number),
    "decoder_error": _of_decoder(float, "the worst bit's error", lambda s: _decoded(s).error),
    "decoder_ideal_error": _of_decoder(
        float, "for 0.99 and 0.01", lambda s: decoder.ideal_error(s.view.decoder_weight)
    ),
    "decoder_accuracy": _of_decoder(float, "accuracy of the bits", partial(_accuracy, 0)),
    "undecoded_accuracy": _of_decoder(float, "that of the ten outputs", partial(_accuracy, 1)),
}
SPEC = PageSpec(
    DigitsView,
    RUN_FACTS | SCENE_FACTS | FACTS,
    f"{PREDICTION_TARGETS} test picture-on-show previous-example next-example "
    "example-number random-example draw drawing-pad what-the-network-receives size-and-centre "
    "open-a-picture paste-a-picture distort across across-by down down-by rotate rotate-by noise "
    "noise-by answer binary bit-lamps decoder-weight decoder-figures",
    partial(State.begin, BOOK),
    PRESETS,
)
