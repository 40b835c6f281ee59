"""Live CheckList objects as tests. Their own expectations judge each case, and wug never imports CheckList."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from wug.checks.kind import kind
from wug.core.cases import Case, Judgement, Note
from wug.core.errors import WugError, unknown
from wug.core.keys import Many
from wug.models.abilities import Classifier, Prediction, Unscorable, first_refusal
from wug.models.labels import normal_label
from wug.models.model import Model
from wug.models.task_abilities import Extractor, extracts_for


def tests_of(*, suite: Any) -> Iterator[tuple[str, list[Case]]]:
    tests = getattr(suite, "tests", None)
    if tests is None:
        tests = {getattr(suite, "name", None) or type(suite).__name__: suite}
    if not tests or not all(hasattr(test, "run_from_preds_confs") for test in tests.values()):
        raise WugError("`suite` must be a CheckList test, or a TestSuite with one; `wug import` reads a saved one")
    for name, test in tests.items():
        yield name, [Case({"test": test, "index": index}) for index in range(len(test.data))]


@kind((), split=tests_of, casewise=False)
def checklist(model: Model, cases: Sequence[Case], *, labels: Many[str] | None = None) -> Iterator[Judgement | Note]:
    """A live CheckList `suite` passes by its own expectations. `labels` names its classes in index order."""
    if not cases:
        return
    # Running a test stores its results in it.
    test = copy.copy(cases[0].fields["test"])
    examples, owners = test.example_list_and_indices()
    inputs = list(map(_texts, examples))
    if model.can(Extractor):
        # CheckList puts the context first.
        answers: list[Any] = list(extracts_for(model, (each[::-1] for each in inputs)))
        shown = [getattr(each, "text", "") for each in answers]
        predictions, confidences = shown, [1.0] * len(shown)
    else:
        names = _class_names(model, labels)
        answers = list(model.predict(inputs))
        shown = [getattr(each, "label", names[0]) for each in answers]
        predictions, confidences = _as_checklist_takes(answers, shown, names)
    test.run_from_preds_confs(predictions, confidences, overwrite=True)

    members: list[list[int]] = [[] for _ in test.data]
    for position, owner in enumerate(owners):
        members[owner].append(position)
    filtered = 0
    for case in cases:
        own, passed = members[case.fields["index"]], test.results.passed[case.fields["index"]]
        texts = tuple(text for position in own for text in inputs[position])
        if refusal := first_refusal(answers[at] for at in own):
            yield Judgement(case, texts, "unscorable", reason=refusal.reason)
        elif passed is None:
            filtered += 1
        else:
            yield Judgement(case, texts, "pass" if passed else "fail", predicted=", ".join(shown[at] for at in own))
    if filtered:
        yield Note(f"{filtered:,} of {len(cases):,} cases are left out: CheckList's expectation does not apply to them")


def _texts(example: Any) -> tuple[str, ...]:
    match example:
        case str():
            return (str(example),)
        case (str(first), str(second)):
            return str(first), str(second)
    raise WugError(f"an example must be a text or a pair of texts, not {example!r:.60}")


def _class_names(model: Model, labels: Sequence[str] | None) -> list[str]:
    known = model.ability(Classifier).labels()
    if not labels:
        raise WugError("CheckList numbers its classes; name them in index order, as labels=['negative', 'positive']")
    names = list(map(normal_label, labels))
    for name in names:
        if known is not None and name not in known:
            raise unknown("label", name, known)
    return names


def _as_checklist_takes(answers: list[Prediction | Unscorable], shown: list[str], names: list[str]) -> tuple[Any, Any]:
    """Class numbers, with rows of probabilities if the model gives them. An unscorable input gets a placeholder."""
    import numpy as np

    for label in set(shown) - set(names):
        raise WugError(f"the model answered {label!r}, which is not among `labels`")
    numbers = np.array([names.index(label) for label in shown])
    if not all(each.probabilities for each in answers if isinstance(each, Prediction)):
        return numbers, np.ones(len(numbers))
    return numbers, np.array(
        [[getattr(each, "probabilities", {}).get(name, 0.0) for name in names] for each in answers]
    )
