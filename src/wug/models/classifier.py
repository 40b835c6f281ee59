"""Classifiers of a text or a pair of texts."""

import math
from collections.abc import Sequence
from typing import Any

from wug.core.errors import Unloadable
from wug.engine.plan import Query
from wug.models.abilities import NOTHING_TO_SCORE, Prediction, Unscorable
from wug.models.labels import classifier_tasks, labels_of
from wug.models.network import Network
from wug.models.pretrained import Job, Pretrained
from wug.models.settings import Settings
from wug.models.tokens import encode

NOT_ONE_CLASS = ("regression", "multi_label_classification")


class SequenceClassifier(Pretrained):
    task = "classification"
    auto_class = "AutoModelForSequenceClassification"
    architectures = ("ForSequenceClassification",)

    def __init__(self, network: Network, settings: Settings) -> None:
        super().__init__(network, settings)
        config = network.config
        if len(config.get("id2label") or "ab") < 2 or config.get("problem_type") in NOT_ONE_CLASS:
            raise Unloadable("this model does not choose one of several classes; wrap a function that does")
        self._labels = labels_of(config, settings.labels)

    @property
    def tasks(self) -> frozenset[str]:
        return classifier_tasks(self.settings.task, self._labels)

    def labels(self) -> Sequence[str]:
        return list(dict.fromkeys(self._labels))

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction | Unscorable]:
        texts = [each[0] if len(each) == 1 else each for each in inputs]
        return self.run(list(map(self._job, encode(self.network.tokenizer, texts, framed=True))))

    def _job(self, encoding: Any) -> Job | Unscorable:
        segments = tuple(encoding.type_ids) if "token_type_ids" in self.network.tokenizer.model_input_names else ()
        query = Query(tuple(encoding.ids), [0] * len(self._labels), range(len(self._labels)), segments=segments)
        return self.too_long(len(query.tokens)) or (
            Job([query], self._prediction) if query.tokens else NOTHING_TO_SCORE
        )

    def _prediction(self, logprobs: list[float]) -> Prediction:
        probabilities = dict.fromkeys(self._labels, 0.0)
        for label, logprob in zip(self._labels, logprobs, strict=True):
            # Classes that were given one name are merged after the argmax, so the likeliest speaks for them.
            probabilities[label] = max(math.exp(logprob), probabilities[label])
        return Prediction(max(probabilities, key=probabilities.__getitem__), probabilities)
