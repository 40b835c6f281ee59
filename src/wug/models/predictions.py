"""`--model=predictions:FILE`: a classifier's saved answers, for a model that cannot be run here."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wug.core.errors import Location, Unloadable, WugError
from wug.core.keys import loosely
from wug.models.abilities import Backend, Prediction
from wug.models.labels import classifier_tasks, normal_label
from wug.models.settings import Settings
from wug.reading.casefiles import FileKeys, read_rows
from wug.reading.rows import Row

PREFIX = "predictions:"
FORMS = (("premise", "hypothesis"), ("text",))
PROBABILITY = "p_"


class SavedPredictions(Backend):
    task = "classification"

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path = path
        self._settings = settings
        self._answers: dict[tuple[str, ...], Prediction] = {}
        for row in read_rows(path, FileKeys(), {"premise", "hypothesis", "text", "predicted"}):
            inputs, prediction = _read(row)
            if self._answers.setdefault(inputs, prediction).label != prediction.label:
                raise Unloadable("an earlier row gives this input another label", row.location)

    @property
    def tasks(self) -> frozenset[str]:
        return classifier_tasks(self._settings.task, self.labels())

    def labels(self) -> Sequence[str] | None:
        """A label that was never predicted may still be one of the model's."""
        stated = list(map(normal_label, self._settings.labels or ()))
        return (
            stated
            or list(dict.fromkeys(name for each in self._answers.values() for name in each.probabilities))
            or None
        )

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction]:
        if missing := [each for each in inputs if each not in self._answers]:
            cause = f"there is no prediction for {' | '.join(missing[0])!r:.100}, nor for {len(missing) - 1:,} more"
            raise WugError(cause, Location(self._path))
        return [self._answers[each] for each in inputs]


def predictions_adapter(source: Any, settings: Settings) -> SavedPredictions | None:
    if not (isinstance(source, str) and source.startswith(PREFIX)):
        return None
    return SavedPredictions(Path(source.removeprefix(PREFIX)).expanduser().absolute(), settings)


def _read(row: Row) -> tuple[tuple[str, ...], Prediction]:
    """The answer is `predicted` and never `label`, which in most files is the right answer."""
    fields = {loosely(name): value for name, value in row.fields.items()}
    form = next((form for form in FORMS if all(isinstance(fields.get(name), str) for name in form)), None)
    columns = {name[2:]: each for name, each in row.fields.items() if loosely(name).startswith(PROBABILITY)}
    try:
        shares = {normal_label(name): float(each) for name, each in (fields.get("probabilities") or columns).items()}
    except (AttributeError, TypeError, ValueError):
        shares = {"": math.nan}
    if not all(0 <= share <= 1 for share in shares.values()):
        raise Unloadable("probabilities are numbers from 0 to 1, by label", row.location)
    label = fields.get("predicted") or max(shares, key=shares.__getitem__, default=None)
    if form is None or not isinstance(label, str):
        raise Unloadable(
            "a row needs `text`, or `premise` and `hypothesis`; and `predicted`, or probabilities", row.location
        )
    if shares and normal_label(label) not in shares:
        raise Unloadable(f"the predicted label {label!r} has no probability", row.location)
    return tuple(fields[name] for name in form), Prediction(normal_label(label), shares)
