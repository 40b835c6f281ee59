"""A generative model that takes a classifier's tests, or answers questions, through a prompt."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from wug.core.errors import Unloadable, Unsuitable
from wug.models.abilities import Backend, Generator, Passage, Prediction, Prompt, Unscorable, first_refusal
from wug.models.labels import classifier_tasks, normal_label
from wug.models.pretrained import Pretrained
from wug.models.settings import Settings
from wug.models.task_abilities import Extract

PROMPTS = {
    "sentiment": "Review: {text}\nIs this review positive or negative? Answer in one word.",
    "nli": "Premise: {premise}\nHypothesis: {hypothesis}\nDoes the premise entail the hypothesis? Answer yes or no.",
    "paraphrase": "Text 1: {premise}\nText 2: {hypothesis}\nDo the two texts mean the same? Answer yes or no.",
    "qa": "{context}\n\nQuestion: {question}\nAnswer with the fewest words, taken from the text.",
}
LABEL_WORDS = {
    "sentiment": ("positive", "negative"),
    "nli": ("entailment=yes", "non-entailment=no"),
    "paraphrase": ("paraphrase=yes", "non-paraphrase=no"),
}
SLOT = re.compile(r"\{(text|premise|hypothesis|question|context)\}")
LONGEST_REPLY = 16


def prompted(backend: Backend, settings: Settings) -> Backend:
    """The backend behind a prompt, if the settings give it a task or a prompt. Otherwise the backend itself."""
    prompt = settings.prompt or PROMPTS.get(settings.task or "")
    if not isinstance(backend, Generator):
        if settings.prompt:
            raise Unloadable(f"a {backend.task} model takes no prompt")
        return backend
    if prompt is None:
        return backend
    return (PromptedExtractor if "{question}" in prompt else PromptedClassifier)(backend, prompt, settings)


class Prompted(Backend):
    forms: tuple[tuple[str, ...], ...]

    def __init__(self, generator: Any, prompt: str, settings: Settings) -> None:
        self._generator = generator
        self._prompt = prompt
        self._settings = settings
        self.requests_per_step = min(generator.requests_per_step, Backend.requests_per_step)
        if not (fitting := [form for form in self.forms if set(form) == set(SLOT.findall(prompt))]):
            wanted = ", or ".join(" and ".join(f"{{{slot}}}" for slot in form) for form in self.forms)
            raise Unloadable(f"the prompt must hold {wanted}")
        [self._slots] = fitting

    @property
    def fingerprint(self) -> str | None:
        stored = self._generator.fingerprint
        return stored and f"{stored}/{self.facts!a}"

    @property
    def facts(self) -> dict[str, str]:
        return super().facts | {"prompt": self._prompt}

    def describe(self) -> dict[str, str]:
        return dict(self._generator.describe())

    def fill(self, texts: tuple[str, ...]) -> str:
        if len(texts) != len(self._slots):
            raise Unsuitable(f"the model's prompt takes {' and '.join(self._slots)}")
        return SLOT.sub(lambda slot: texts[self._slots.index(slot[1])], self._prompt)

    def replies(self, inputs: Sequence[tuple[str, ...]]) -> list[str | Unscorable]:
        replies = self._generator.complete([Prompt(self.fill(each), LONGEST_REPLY) for each in inputs])
        return [reply if isinstance(reply, Unscorable) else reply.text.strip() for reply in replies]


class PromptedExtractor(Prompted):
    task = "qa"
    forms = (("question", "context"),)

    def extract(self, inputs: Sequence[tuple[str, ...]]) -> list[Extract | Unscorable]:
        return [Extract(each.partition("\n")[0]) if isinstance(each, str) else each for each in self.replies(inputs)]


class PromptedClassifier(Prompted):
    """A local model's label words are scored against each other. Any other model's reply must start with one."""

    task = "classification"
    forms = (("text",), ("premise", "hypothesis"))

    def __init__(self, generator: Any, prompt: str, settings: Settings) -> None:
        super().__init__(generator, prompt, settings)
        entries = [entry.split("=", 1) for entry in settings.labels or LABEL_WORDS.get(settings.task or "", ())]
        self._labels = {entry[-1].strip(): normal_label(entry[0]) for entry in entries}
        words = [entry[-1].strip().lower() for entry in entries]
        if len(set(self._labels.values())) < 2:
            raise Unloadable("a prompt needs two labels or more: --model-labels=LABEL=word,LABEL=word")
        if clash := next((word for word in words if sum(other.startswith(word) for other in words) > 1), None):
            raise Unloadable(f"the label word {clash!r} begins another, so it would always seem the likelier")

    @property
    def tasks(self) -> frozenset[str]:
        return classifier_tasks(self._settings.task, self.labels())

    @property
    def facts(self) -> dict[str, str]:
        return super().facts | {"labels": ",".join(f"{label}={word}" for word, label in self._labels.items())}

    def labels(self) -> Sequence[str]:
        return list(dict.fromkeys(self._labels.values()))

    def predict(self, inputs: Sequence[tuple[str, ...]]) -> list[Prediction | Unscorable]:
        if not isinstance(self._generator, Pretrained):
            return [self._read(reply) if isinstance(reply, str) else reply for reply in self.replies(inputs)]
        generator: Any = self._generator
        chat = generator.task == "causal" and bool(generator.network.tokenizer.chat_template)
        gap = " " if generator.task == "causal" and not chat and not self._prompt[-1].isspace() else ""
        prompts = map(self.fill, inputs)
        passages = [Passage(gap + word, context=prompt, chat=chat) for prompt in prompts for word in self._spellings]
        scores, count = generator.score(passages), len(self._spellings)
        return [self._choose(scores[start : start + count]) for start in range(0, len(scores), count)]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """A reply may start with a capital."""
        return {each: label for word, label in self._labels.items() for each in (word, word[:1].upper() + word[1:])}

    def _choose(self, scores: Sequence[Any]) -> Prediction | Unscorable:
        if refusal := first_refusal(scores):
            return refusal
        best, masses = max(score.total for score in scores), dict.fromkeys(self.labels(), 0.0)
        for label, score in zip(self._spellings.values(), scores, strict=True):
            masses[label] += math.exp(score.total - best)
        probabilities = {label: mass / sum(masses.values()) for label, mass in masses.items()}
        return Prediction(max(probabilities, key=probabilities.__getitem__), probabilities)

    def _read(self, reply: str) -> Prediction | Unscorable:
        for word, label in self._labels.items():
            if re.match(rf"\W*{re.escape(word)}(?!\w)", reply, re.IGNORECASE):
                return Prediction(label, {})
        return Unscorable("the reply starts with no label word")
