"""`wug lint`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from wug.core.errors import Location, Unsuitable, WugError
from wug.core.files import replacing
from wug.report.text import printable

if TYPE_CHECKING:
    from wug.checks.expectation import Expectation
    from wug.core.cases import Case
    from wug.models.model import Model
    from wug.specs.lint import Problem

Drawn = tuple["Expectation", list["Case"]]

SHALLOW = "shallow"
"""The mark of a test that a surface rule is meant to pass, such as a control condition."""
CONTROLLED_KINDS = ("pairs", "label", "agreement", "nonce", "cloze")
PER_TEST_CONTROLS = ("last-noun", "singular", "overlap")


def command(
    paths: Annotated[list[Path] | None, Argument(help="Specs, or folders of them. Default: specs.")] = None,
    control: Annotated[list[str] | None, Option(help="One more control to try, such as trigram=corpus.txt.")] = None,
    schema: Annotated[Path | None, Option(help="Write the JSON Schema of a spec here, for editors.")] = None,
    strict: Annotated[bool, Option(help="Fail on warnings too.")] = False,
) -> None:
    """Check specs without a model, and warn where a shallow control would pass."""
    from wug.loading import load_model
    from wug.specs.files import spec_files
    from wug.specs.schema import json_schema

    if schema:
        with replacing(schema) as file:
            file.write(json.dumps(json_schema(), indent=1).encode() + b"\n")
        print(f"Wrote {schema}")
        if not paths:
            return
    paths = paths or [Path("specs")]
    if not (files := list({path.resolve(): path for path in spec_files(paths)}.values())):
        raise WugError("there is no spec in " + ", ".join(map(str, paths)))
    names = [*PER_TEST_CONTROLS, *(name.removeprefix("control:") for name in control or ())]
    controls = [load_model(f"control:{name}") for name in names]
    seen: dict[str, Location] = {}
    levels = []
    for path in files:
        for problem in _problems(path, controls, seen):
            print(printable(str(problem)))
            levels.append(problem.level)
    errors, warnings = levels.count("error"), levels.count("warning")
    print(f"tests: {len(seen):,}, errors: {errors:,}, warnings: {warnings:,}")
    if errors or (strict and warnings):
        raise Exit(1)


def _problems(path: Path, controls: Sequence["Model"], seen: dict[str, Location]) -> Iterator["Problem"]:
    from wug.specs.files import load_spec
    from wug.specs.lint import Problem, problems_in

    try:
        tests = load_spec(path)
    except WugError as error:
        yield Problem(error.location or Location(path), "error", error.message)
        return
    drawn: list[Drawn] = []
    for test in tests:
        if seen.setdefault(test.id, test.location) != test.location:
            yield Problem(test.location, "error", f"the test {test.id!r} is already defined at {seen[test.id]}")
        try:
            cases, _ = test.cases()
        except WugError as error:
            yield Problem(error.location, "error", error.message)
        except Unsuitable as reason:
            print(printable(f"{test.location}: not checked: {test.title} {reason}"))
        else:
            yield from problems_in(test, cases)
            if cases and test.kind.name in CONTROLLED_KINDS and test.rules.pass_rate:
                drawn.append((test, cases))
    yield from (Problem(location, "warning", message) for location, message in _shortcuts(drawn, controls))


def _shortcuts(drawn: Sequence[Drawn], controls: Sequence["Model"]) -> Iterator[tuple[Location, str]]:
    claims = [(test, cases) for test, cases in drawn if SHALLOW not in (test.rules.marks or ())]
    for test, cases in claims:
        if passing := [model.name for model in controls if _passes(model, test, cases)]:
            advice = f"add cases that defeat it, or mark the test `{SHALLOW}`"
            yield test.location, f"{test.title}: {' and '.join(passing)} passes this test; {advice}"
    # One test often has one label, or always puts its subject first. It is the file that must defeat these two.
    for model, tests, advice in _whole_file_controls(drawn):
        claimed = any(test is claim for test, _ in tests for claim, _ in claims)
        if claimed and all(_passes(model, test, cases) for test, cases in tests):
            yield Location(tests[0][0].location.path), f"{model.name} passes every test that it can take; {advice}"


def _whole_file_controls(drawn: Sequence[Drawn]) -> Iterator[tuple["Model", list[Drawn], str]]:
    from wug.loading import load_model
    from wug.models.controls import HypothesisOnly
    from wug.models.model import Model

    ranked = [(test, cases) for test, cases in drawn if test.kind.name != "label"]
    yield load_model("control:first-noun"), ranked, "add one whose subject is not the first noun"
    paired = [(test, cases) for test, cases in drawn if "hypothesis" in cases[0].fields and len(cases) > 1]
    if examples := [(case.fields["hypothesis"], case.fields["label"][0]) for _, cases in paired for case in cases[::2]]:
        unseen = [(test, cases[1::2]) for test, cases in paired]
        yield Model("control:hypothesis-only", HypothesisOnly(examples)), unseen, "give like hypotheses other labels"


def _passes(model: "Model", test: "Expectation", cases: list["Case"]) -> bool:
    from wug.gate.verdict import assess

    try:
        test.check_task(model)
        return not assess(test, test.judge(model, cases)).faults
    except (Unsuitable, WugError):  # It lacks an ability or a label that the test needs.
        return False
