"""Token classifiers. A word takes the tag of its first token, as in training, and BIO or BIOES tags join words."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from wug.models.abilities import Unscorable
from wug.models.encoders import Encoder, trimmed
from wug.models.labels import labels_of
from wug.models.network import Network
from wug.models.settings import Settings
from wug.models.task_abilities import Entities, Entity

OUTSIDE = "o"
PREFIXED = re.compile(r"([bieslu])-(.+)")


class TokenClassifier(Encoder):
    task = "token-classification"
    auto_class = "AutoModelForTokenClassification"
    architectures = ("ForTokenClassification",)

    def __init__(self, network: Network, settings: Settings) -> None:
        super().__init__(network, settings)
        self._tags = labels_of(network.config, settings.labels)

    @property
    def tasks(self) -> frozenset[str]:
        finds_names = self.settings.task == "ner" or "per" in self.entity_labels()
        return super().tasks | ({"ner"} if finds_names else set())

    def entity_labels(self) -> Sequence[str]:
        return list(dict.fromkeys(_parts(tag)[1] for tag in self._tags if tag != OUTSIDE))

    def tag(self, texts: Sequence[str]) -> list[Entities | Unscorable]:
        return self.answers(texts, self._entities)

    def read(self, output: Any) -> Any:
        return output.logits

    def _entities(self, text: str, encoding: Any, logits: Any) -> Entities:
        words: dict[int, tuple[int, int, str]] = {}
        for word, (start, end), best in zip(encoding.word_ids, encoding.offsets, logits.argmax(1), strict=True):
            if word is not None and text[start:end].strip():
                first, _, tag = words.get(word, (start, end, self._tags[best]))
                words[word] = (*trimmed(text, first, end), tag)
        return join_words(text, words.values())


def join_words(text: str, words: Iterable[tuple[int, int, str]]) -> Entities:
    """An `I-` tag that continues nothing starts an entity, as in the CoNLL scorer."""
    found: list[Entity] = []
    open_label = None
    for start, end, tag in words:
        prefix, label = _parts(tag)
        if prefix in "iel" and label == open_label:
            start = found.pop().start
        if tag != OUTSIDE:
            found.append(Entity(start, end, label, text[start:end]))
        open_label = label if prefix in "bi" else None
    return Entities(tuple(found))


def _parts(tag: str) -> tuple[str, str]:
    """A tag with no prefix, such as a part of speech, stands for a single word."""
    match = PREFIXED.fullmatch(tag)
    return (match[1], match[2]) if match else ("s", tag)
