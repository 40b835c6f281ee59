"""SyntaxGym's suites (Gauthier et al. 2020), read as they are published."""

import re
from pathlib import Path
from typing import NamedTuple

import msgspec

from wug.core.errors import Location, WugError, located
from wug.core.files import read_text
from wug.core.formula import Formula

REGION = re.compile(r"\(\s*(\d+|\*)\s*;\s*%([^%]+)%\s*\)")
OPERATORS = {"[": "(", "]": ")", "&": " and ", "|": " or ", "=": "=="}
METRICS = ("sum", "mean", "median", "range", "max", "min")


class _Region(msgspec.Struct):
    region_number: int
    content: str


class _Condition(msgspec.Struct):
    condition_name: str
    regions: list[_Region]


class _Item(msgspec.Struct):
    conditions: list[_Condition]


class _Meta(msgspec.Struct):
    name: str
    metric: str = "sum"


class _Prediction(msgspec.Struct):
    formula: str


class _File(msgspec.Struct):
    meta: _Meta
    predictions: list[_Prediction]
    items: list[_Item]


class Suite(NamedTuple):
    name: str
    metric: str
    """How the surprisals of a region's tokens become one number."""
    predictions: list[Formula]
    items: list[dict[str, dict[str, str]]]
    """The text of each region, by condition. Regions are named by their numbers."""


def read_suite(path: Path) -> Suite:
    with located(Location(path)):
        try:
            file = msgspec.json.decode(read_text(path), type=_File)
        except (msgspec.DecodeError, RecursionError) as error:
            raise WugError(f"this is not a SyntaxGym suite: {error}") from None
        if file.meta.metric not in METRICS:
            raise WugError(f"the metric is {file.meta.metric!r}; choose from {', '.join(METRICS)}")
        if not (file.predictions and file.items):
            raise WugError("a suite needs at least one prediction and one item")
        items = [_conditions(item) for item in file.items]
        return Suite(file.meta.name, file.meta.metric, [_formula(each.formula) for each in file.predictions], items)


def _conditions(item: _Item) -> dict[str, dict[str, str]]:
    conditions = {
        _identifier(condition.condition_name): {
            str(region.region_number): region.content.strip()
            for region in sorted(condition.regions, key=lambda region: region.region_number)
        }
        for condition in item.conditions
    }
    if len(conditions) < len(item.conditions):
        raise WugError("two conditions of one item have the same name, punctuation aside")
    return conditions


def _formula(text: str) -> Formula:
    """`[(6;%no-gap%) > (*;%gap%)]` in wug's own formula language: `(no_gap.6 > gap)`."""
    named = REGION.sub(lambda match: _identifier(match[2]) + ("" if match[1] == "*" else f".{match[1]}"), text)
    return Formula(re.sub(r"[\[\]&|]|(?<![<>=!])=(?!=)", lambda match: OPERATORS[match[0]], named))


def _identifier(condition: str) -> str:
    return re.sub(r"\W|^(?=\d)|^(?=(?:and|or|not)$)", "_", condition)
