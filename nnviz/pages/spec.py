"""How a page declares its view, its facts and the things that a lesson can point at."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from nnviz.errors import UserError
from nnviz.training.experiment import Experiment
from nnviz.training.state import State

Fact = float | int | bool | str
Value = TypeVar("Value", bound=msgspec.Struct)
# Every page has these. An id is kept when the words on its widget change.
COMMON_TARGETS = (
    "play step epoch reset new-start auto speed updates-a-second notice fix "
    "input-panel output-panel details-panel panel-menu"
)


class FactSpec(NamedTuple):
    kind: type[Fact]
    meaning: str
    compute: Callable[[Any], Fact | None]  # None where it does not apply


class ViewPart(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of views and of their parts. Every field has a default."""


@dataclass(frozen=True)
class PageSpec(Generic[Value]):
    view: type[Value]  # its field `tabs` has a field for each panel
    facts: Mapping[str, FactSpec]
    targets: str  # ids, with spaces between
    first_state: Callable[[], State] | None = None  # None for a page with no network
    presets: Mapping[str, Experiment] = field(default_factory=dict)

    @property
    def panels(self) -> tuple[str, ...]:
        return self.view().tabs.__struct_fields__  # type: ignore[attr-defined]

    @property
    def target_ids(self) -> list[str]:
        return f"{COMMON_TARGETS} {self.targets}".split()

    def facts_of(self, subject: Any) -> dict[str, Fact]:
        """Of a `Situation` or, for Descent, of a run."""
        computed = {name: fact.compute(subject) for name, fact in self.facts.items()}
        return {name: value for name, value in computed.items() if value is not None}

    def parse_view(self, settings: Mapping[str, Any]) -> Value:
        """With the defaults for whatever is not given."""
        return converted(settings, self.view, "in the view: ")

    def usable(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """Those that this page understands. A document must open even if some are not."""
        found = {}
        for name, value in settings.items():
            with suppress(UserError):
                self.parse_view({name: value})
                found[name] = value
        return found


def converted(fields: object, kind: type[Value], where: str = "") -> Value:
    """From a lesson's or a document's plain values. Raises UserError, which names the field."""
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise UserError(where + str(error).replace("`$.", "`")) from None


def as_id(name: str) -> str:
    """Both "Truth table" and "truth-table" give truth-table."""
    return "-".join(re.findall(r"\w+", name.lower()))
