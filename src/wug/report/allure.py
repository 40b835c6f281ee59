"""What a test shows in the Allure report."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import allure

from wug.checks.expectation import Expectation
from wug.core.figures import Figure, Lines, ShadedText, Table
from wug.gate.baseline import REGRESSION
from wug.gate.causes import groups, in_order
from wug.gate.verdict import Verdict, percent
from wug.report.failure import rate_line, worst_first
from wug.report.html import escaped, shaded_page, table_page
from wug.report.text import printable

MOST_ROWS = 200
KNOWN_FAILURE = "known failure: "
CATEGORIES = [
    {"name": "Regression", "matchedStatuses": ["failed"], "messageRegex": rf"[\s\S]*\b{REGRESSION}[\s\S]*"},
    {"name": "Known failure", "matchedStatuses": ["skipped"], "messageRegex": rf"[\s\S]*{KNOWN_FAILURE}[\s\S]*"},
    {"name": "Unscorable", "matchedStatuses": ["failed"], "messageRegex": r"[\s\S]*cases are unscorable[\s\S]*"},
    {
        "name": "Linguistic failure",
        "matchedStatuses": ["failed"],
        "messageRegex": rf"(?![\s\S]*({REGRESSION}|cases are unscorable))[\s\S]*",
    },
    {"name": "Error", "matchedStatuses": ["broken"]},
]


def write_categories(folder: Path) -> None:
    """Categories that the user keeps there stay as they are."""
    if not (path := folder / "categories.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(CATEGORIES))


def label(test: Expectation, model: str) -> None:
    allure.dynamic.feature(printable(test.capability))
    allure.dynamic.story(printable(test.name))
    allure.dynamic.title(printable(test.title))
    allure.dynamic.parameter("model", printable(model))
    _describe(test, [])


def attach_verdict(verdict: Verdict, more: Iterable[Figure]) -> None:
    _describe(verdict.test, [rate_line(verdict.record), *verdict.record.notes])
    for figure in (*_figures(verdict), *verdict.findings.figures, *more):
        name = printable(figure.title)
        if isinstance(figure, Table | ShadedText):
            page = table_page(figure) if isinstance(figure, Table) else shaded_page(figure)
            allure.attach(page, name, allure.attachment_type.HTML)
        else:
            from wug.report.plots import draw, rendered

            allure.attach(rendered(draw(figure), "png"), name, allure.attachment_type.PNG)


def _describe(test: Expectation, results: list[str]) -> None:
    rules = test.rules
    paragraphs = [*results, re.sub(r"\s+", " ", rules.about), rules.source and f"Source: {rules.source}"]
    allure.dynamic.description_html("".join(f"<p>{escaped(each)}</p>" for each in paragraphs if each))


def _figures(verdict: Verdict) -> Iterator[Figure]:
    test, judgements = verdict.test, verdict.findings.judgements
    if failing := worst_first(judgements):
        rows: list[list[str | float]] = [
            [each.outcome, "" if each.margin is None else f"{each.margin:.2f}", test.kind.describe(each)]
            for each in failing[:MOST_ROWS]
        ]
        yield Table(f"Cases that did not pass ({len(rows):,} of {len(failing):,})", ["outcome", "margin", "case"], rows)
    if verdict.findings.measures:
        yield Table("Measures", ["measure", "value"], list(verdict.findings.measures.items()))
    for slot in test.rules.group_by or ():
        found = groups(judgements, slot)[:MOST_ROWS]
        yield Table(f"By {slot}", [slot, "passed", "cases"], [[g.value, percent(g.rate), str(g.size)] for g in found])
    if (axis := test.rules.ordered_by) and (found := in_order(judgements, axis)):
        rates = {"passed": [group.rate for group in found]}
        yield Lines(f"By {axis}", axis, "share passed", [float(group.value) for group in found], rates)
