"""Choosing the backend for a transformers model."""

from collections.abc import Mapping
from typing import Any

from wug.core.errors import Unloadable, unknown
from wug.models.causal import CausalModel
from wug.models.checkpoint import Checkpoint
from wug.models.classifier import SequenceClassifier
from wug.models.labels import TASK_LABELS
from wug.models.masked import MaskedModel
from wug.models.network import StoredNetwork, WrappedNetwork
from wug.models.pretrained import Pretrained
from wug.models.seq2seq import Seq2SeqModel
from wug.models.settings import Settings

FAMILIES: list[type[Pretrained]] = [CausalModel, MaskedModel, Seq2SeqModel, SequenceClassifier]


def from_checkpoint(source: str, settings: Settings) -> Pretrained:
    checkpoint = Checkpoint(source, settings)
    family = _family(checkpoint.config, settings.task)
    return family(StoredNetwork(checkpoint, family.auto_class), settings)


def from_module(module: Any, tokenizer: Any, settings: Settings) -> Pretrained:
    network = WrappedNetwork(module, tokenizer)
    return _family(network.config, settings.task)(network, settings)


def _family(config: Mapping[str, Any], task: str | None) -> type[Pretrained]:
    by_task = {family.task: family for family in FAMILIES} | dict.fromkeys(TASK_LABELS, SequenceClassifier)
    if task:
        if task not in by_task:
            raise Unloadable(unknown("task", task, by_task).message)
        return by_task[task]
    for name in config.get("architectures") or ():
        for family in FAMILIES:
            if name.endswith(family.architectures):
                return family
    raise Unloadable(f"the model does not state its task; give --model-task, one of {', '.join(by_task)}")
