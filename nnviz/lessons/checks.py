"""Conditions such as `accuracy >= 0.9`. They are parsed and compared, never run as code."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nnviz.errors import UserError
from nnviz.pages.spec import Fact

_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_CHECK = re.compile(
    r"(?P<fact>[a-z]\w*) *(?P<sign>==|!=|<=|>=|<|>) *"
    r"(?:(?P<number>-?\d+(?:\.\d+)?)|'(?P<word>[^']*)'|(?P<truth>true|false)|(?P<other>[a-z]\w*))"
)


class Check(NamedTuple):
    fact: str
    sign: str
    value: Fact | None
    other_fact: str | None

    @property
    def names(self) -> list[str]:
        return [self.fact, self.other_fact] if self.other_fact else [self.fact]

    def holds(self, facts: Mapping[str, Fact]) -> bool:
        left = facts.get(self.fact)
        right = facts.get(self.other_fact) if self.other_fact else self.value
        if left is None or right is None or isinstance(left, str) != isinstance(right, str):
            return False
        return bool(_COMPARISONS[self.sign](left, right))


def parse_check(text: str) -> Check:
    match = _CHECK.fullmatch(text.strip())
    if match is None:
        raise UserError(
            f"{text!r} is not a check; write one like accuracy >= 0.9 or truth == '0001'"
        )
    value: Fact | None = match["word"]
    if match["number"]:
        value = float(match["number"])
    elif match["truth"]:
        value = match["truth"] == "true"
    return Check(match["fact"], match["sign"], value, match["other"])


def all_hold(checks: Iterable[str], facts: Mapping[str, Fact]) -> bool:
    return all(parse_check(check).holds(facts) for check in checks)
