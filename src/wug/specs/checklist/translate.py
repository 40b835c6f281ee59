"""A saved CheckList test as the keys and rows of a spec."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from wug.specs.checklist.saved import Expectation, SavedTest, Untranslatable

Row = dict[str, Any]


class Translation(NamedTuple):
    keys: dict[str, Any]
    rows: list[Row]
    """Each has a field `case`: the position, in CheckList's test, of the case that it came from."""


def translate(test: SavedTest, labels: Sequence[str], *, questions: bool = False) -> Translation:
    """`labels` names the classes by index. With `questions`, a pair is a context and a question."""
    expectation = test.expectation()
    data, aggregate = test["data"], test.attributes.get("agg_fn")
    if not isinstance(aggregate, str) or aggregate not in ("all", "all_except_first"):
        raise Untranslatable("it aggregates a case's examples with a function of its own")
    if not isinstance(data, list) or not data:
        raise Untranslatable("it has no list of cases")
    groups = [each if isinstance(each, list) else [each] for each in data]
    pair = ("context", "question") if questions else ("premise", "hypothesis")

    if expectation.name == "eq":
        keys = {"kind": "answer", "match": "exact"} if questions else {"kind": "label"}
        wanted = test["labels"] if expectation.arguments["val"] is None else expectation.arguments["val"]
        rows = [
            {"case": case, **_fields(example, pair), keys["kind"]: _label(label, labels)}
            for case, (group, given) in enumerate(_with_labels(groups, wanted))
            for example, label in list(_with_labels(group, given))[aggregate == "all_except_first" :]
        ]
    else:
        keys = _comparison(expectation, labels, questions)
        rows = [
            {"case": case, **_fields(group[0], pair), **_perturbed(_fields(changed, pair))}
            for case, group in enumerate(groups)
            for changed in group[1:]
        ]
    if len({tuple(row) for row in rows}) != 1:
        raise Untranslatable("it mixes texts and pairs" if rows else "it has no example to judge")
    return Translation(keys, rows)


def _comparison(expectation: Expectation, labels: Sequence[str], questions: bool) -> dict[str, Any]:
    arguments = expectation.arguments
    if not isinstance(tolerance := arguments["tolerance"], int | float) or not 0 <= tolerance <= 1:
        raise Untranslatable("its tolerance is not from 0 to 1")
    if expectation.name == "inv":
        return {"kind": "invariance"} | ({} if questions else {"tolerance": tolerance})
    if questions:
        raise Untranslatable("an extracted answer has no class probabilities")
    label = arguments["keep_label"]
    name = "confidence" if label is None else re.sub(r"\W", "_", _label(label, labels).lower())
    sign = ">=" if arguments["increasing"] else "<="
    return {"kind": "direction", "expect": f"after.{name} {sign} before.{name}", "tolerance": tolerance}


def _with_labels(items: list[Any], given: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(given, list) and len(given) != len(items):
        raise Untranslatable("its labels do not match its data")
    return zip(items, given if isinstance(given, list) else [given] * len(items), strict=True)


def _fields(example: Any, pair: tuple[str, str]) -> Row:
    match example:
        case str():
            return {"text": example}
        case (str(), str()):
            return dict(zip(pair, example, strict=True))
    raise Untranslatable("its examples are not texts or pairs of texts")


def _perturbed(fields: Row) -> Row:
    return {"perturbed" if name == "text" else f"perturbed_{name}": text for name, text in fields.items()}


def _label(label: Any, names: Sequence[str]) -> str:
    if isinstance(label, str):
        return label
    if isinstance(label, int) and 0 <= label < len(names):
        return names[label]
    raise Untranslatable(f"its label {label!r:.20} has no name; give the classes in index order with --labels")
