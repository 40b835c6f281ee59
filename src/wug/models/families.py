"""Choosing the backend for a transformers model."""

from collections.abc import Mapping
from typing import Any

from wug.core.errors import Unloadable, unknown
from wug.models.abilities import Backend
from wug.models.causal import CausalModel
from wug.models.checkpoint import Checkpoint
from wug.models.classifier import SequenceClassifier
from wug.models.embedding import MODULES, SentenceEncoder, stated_pooling
from wug.models.extractive import SpanExtractor
from wug.models.generating import Generating
from wug.models.labels import TASK_LABELS
from wug.models.masked import MaskedModel
from wug.models.network import StoredNetwork, WrappedNetwork
from wug.models.pretrained import Pretrained
from wug.models.prompted import PROMPTS, prompted
from wug.models.seq2seq import Seq2SeqModel
from wug.models.settings import Settings
from wug.models.tagging import TokenClassifier

FAMILIES: list[type[Pretrained]] = [
    CausalModel,
    MaskedModel,
    Seq2SeqModel,
    SequenceClassifier,
    TokenClassifier,
    SpanExtractor,
    SentenceEncoder,
]


def from_checkpoint(source: str, settings: Settings) -> Backend:
    checkpoint = Checkpoint(source, settings)
    family = _family(checkpoint.config, settings.task, pooled=(checkpoint.folder / MODULES).exists())
    backend = family(StoredNetwork(checkpoint, family.auto_class), settings)
    if isinstance(backend, SentenceEncoder):
        backend.pooling = stated_pooling(source, checkpoint)
    return prompted(backend, settings)


def from_module(module: Any, tokenizer: Any, settings: Settings) -> Backend:
    network = WrappedNetwork(module, tokenizer)
    return prompted(_family(network.config, settings.task)(network, settings), settings)


def _family(config: Mapping[str, Any], task: str | None, *, pooled: bool = False) -> type[Pretrained]:
    """`pooled` says that the checkpoint has the files of Sentence Transformers."""
    by_task = {family.task: family for family in FAMILIES} | dict.fromkeys(TASK_LABELS, SequenceClassifier)
    by_task |= {"ner": TokenClassifier, "chat": CausalModel}
    names = config.get("architectures") or ()
    stated = next((family for name in names for family in FAMILIES if name.endswith(family.architectures)), None)
    if pooled and stated is not SequenceClassifier and task in (None, "paraphrase"):
        return SentenceEncoder
    if stated and (not task or (task in (*PROMPTS, "chat") and issubclass(stated, Generating))):
        return stated
    if not task:
        raise Unloadable(f"the model does not state its task; give --model-task, one of {', '.join(by_task)}")
    if task not in by_task:
        raise Unloadable(unknown("task", task, by_task).message)
    return by_task[task]
