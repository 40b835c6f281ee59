"""Sentence encoders, pooled as their Sentence Transformers files say, or else by the mean."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wug.core.errors import Location, Unloadable
from wug.models.abilities import Unscorable
from wug.models.checkpoint import Checkpoint
from wug.models.encoders import Encoder, finite
from wug.models.task_abilities import Embedding

MODULES = "modules.json"
POOLINGS = {
    "mean": lambda states: states.mean(1),
    "cls": lambda states: states[:, 0],
    "max": lambda states: states.amax(1),
    "lasttoken": lambda states: states[:, -1],
}


class SentenceEncoder(Encoder):
    task = "embedding"
    auto_class = "AutoModel"
    architectures = ()
    pooling = "mean"

    @property
    def tasks(self) -> frozenset[str]:
        return super().tasks | {"paraphrase"}

    @property
    def fingerprint(self) -> str | None:
        stored = super().fingerprint
        return stored and f"{stored}/{self.pooling}"

    @property
    def facts(self) -> dict[str, str]:
        return super().facts | {"pooling": self.pooling}

    def embed(self, texts: Sequence[str]) -> list[Embedding | Unscorable]:
        given = [text.lower() for text in texts] if self._stated.get("do_lower_case") else texts
        return self.answers(given, lambda text, encoding, vector: unit_embedding(vector))

    def read(self, output: Any) -> Any:
        return POOLINGS[self.pooling](output.last_hidden_state)

    def too_long(self, length: int) -> Unscorable | None:
        limit = self._stated.get("max_seq_length") or length
        return Unscorable(f"longer than the model's {limit:,} tokens") if length > limit else super().too_long(length)

    @cached_property
    def _stated(self) -> dict[str, Any]:
        checkpoint = getattr(self.network, "checkpoint", None)
        path = checkpoint and checkpoint.folder / "sentence_bert_config.json"
        return dict(json.loads(path.read_bytes())) if path and path.exists() else {}


def unit_embedding(vector: Any) -> Embedding | Unscorable:
    length = np.linalg.norm(finite(vector))
    return Embedding(tuple((vector / length).tolist())) if length else Unscorable("its vector is zero")


def stated_pooling(source: str, checkpoint: Checkpoint) -> str:
    """Any step beyond pooling and normalising is refused, since leaving it out would change the vectors."""
    listing = checkpoint.folder / MODULES
    if not listing.exists():
        return "mean"
    try:
        steps = {step["type"].rpartition(".")[2]: step["path"] for step in json.loads(listing.read_bytes())}
        if others := sorted(steps.keys() - {"Transformer", "Pooling", "Normalize"}):
            raise ValueError(f"wug has no {others[0]} step")
        stated = json.loads(_file(source, checkpoint, f"{steps['Pooling']}/config.json").read_bytes())
        flags = [key.removeprefix("pooling_mode_") for key, on in stated.items() if "pooling_mode_" in key and on]
        modes = [flag.removesuffix("_tokens").removesuffix("_token") for flag in flags] or [stated["pooling_mode"]]
        if len(modes) != 1 or modes[0] not in POOLINGS:
            raise ValueError(f"wug cannot pool by {modes}")
    except (AttributeError, KeyError, OSError, TypeError, ValueError) as error:
        hint = "wrap its encode function with task='embedding'"
        raise Unloadable(f"cannot follow this model's steps ({error}); {hint}", Location(listing)) from None
    return str(modes[0])


def _file(source: str, checkpoint: Checkpoint, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    if (checkpoint.folder / name).exists() or Path(source).expanduser().exists():
        return checkpoint.folder / name
    # A downloaded folder is named after its commit.
    return Path(hf_hub_download(source, name, revision=checkpoint.folder.name))
