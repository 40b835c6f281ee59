"""A transformers model with its tokenizer: the user's own, or a checkpoint that is loaded only if it must run."""

import copy
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

from wug.core.collector import lasting
from wug.core.errors import Location, Unloadable
from wug.engine.limits import LENGTHS, least_stated
from wug.models.checkpoint import Checkpoint

DTYPES = ("float32", "float64", "bfloat16", "float16")
NO_STATED_LIMIT = 10**9


class Network:
    config: dict[str, Any]
    module: Any
    tokenizer: Any
    frozen = False
    """Whether the weights are wug's own, so that nobody changes them."""

    @property
    def fingerprint(self) -> str | None:
        return None

    @cached_property
    def max_length(self) -> int:
        """The most tokens that one input may have."""
        for name, layer in self.module.named_modules():
            # RoBERTa and its kin count positions from after the padding index.
            if name.endswith("position_embeddings") and getattr(layer, "padding_idx", None) is not None:
                return int(len(layer.weight) - layer.padding_idx - 1)
        stated = least_stated(self.module, LENGTHS)
        return int(stated if stated < math.inf else min(self.tokenizer.model_max_length, NO_STATED_LIMIT))


class WrappedNetwork(Network):
    def __init__(self, module: Any, tokenizer: Any) -> None:
        self.module = module
        # Encoding changes a tokenizer's padding and truncation.
        self.tokenizer = copy.deepcopy(tokenizer)
        self.config = module.config.to_dict() | {"architectures": [each.__name__ for each in type(module).__mro__]}


class StoredNetwork(Network):
    frozen = True

    def __init__(self, checkpoint: Checkpoint, auto_class: str) -> None:
        self.checkpoint = checkpoint
        self.config = checkpoint.config
        self._auto_class = auto_class
        self._settings = checkpoint.settings
        if self._settings.dtype not in DTYPES:
            raise Unloadable(f"unknown dtype {self._settings.dtype!r}; choose from {', '.join(DTYPES)}")

    @property
    def fingerprint(self) -> str:
        return self.checkpoint.fingerprint

    @cached_property
    def tokenizer(self) -> Any:
        with self._loading() as transformers:
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                self.checkpoint.folder, trust_remote_code=self._settings.trust_remote_code
            )
        # Without its files, transformers makes a tokenizer that knows only the special tokens.
        if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
            raise Unloadable("there is no tokenizer here; save it beside the model", Location(self.checkpoint.folder))
        return tokenizer

    @cached_property
    def module(self) -> Any:
        with self._loading() as transformers:
            import torch

            device = self._settings.device or _best_device()
            module, report = getattr(transformers, self._auto_class).from_pretrained(
                self.checkpoint.folder,
                dtype=getattr(torch, self._settings.dtype),
                device_map="auto" if device == "auto" else None,
                use_safetensors=None if self._settings.allow_pickle else True,
                trust_remote_code=self._settings.trust_remote_code,
                output_loading_info=True,
            )
            if missing := sorted(report["missing_keys"]):
                raise Unloadable(
                    f"a {type(module).__name__} needs weights that this checkpoint lacks: {', '.join(missing[:4])}",
                    Location(self.checkpoint.folder),
                )
            return (module if device == "auto" else module.to(device)).requires_grad_(False).eval()

    @contextmanager
    def _loading(self) -> Iterator[Any]:
        transformers = _transformers()
        logging = transformers.utils.logging
        verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            yield transformers
        except Unloadable:
            raise
        except Exception as error:  # A damaged checkpoint can raise anything.
            cause = str(error).strip().partition("\n")[0]
            if "trust_remote_code" in str(error):
                cause = "it needs to run code of its own, which --model-trust-remote-code allows"
            raise Unloadable(f"cannot load this model: {cause}", Location(self.checkpoint.folder)) from error
        finally:
            logging.set_verbosity(verbosity)
            if bars:
                logging.enable_progress_bar()
        self.checkpoint.check_unchanged()


@cache
def _transformers() -> Any:
    with lasting():
        import transformers.modeling_utils
        import transformers.models.auto.modeling_auto
        import transformers.models.auto.tokenization_auto
    return transformers


def _best_device() -> str:
    import torch

    if torch.cuda.is_available():
        worker = os.environ.get("WUG_WORKER", "")
        return f"cuda:{int(worker) % torch.cuda.device_count() if worker.isdigit() else 0}"
    return "mps" if torch.backends.mps.is_available() else "cpu"
