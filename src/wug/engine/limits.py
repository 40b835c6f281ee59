"""What a network's config says about how far it sees."""

import math
from collections.abc import Iterable
from typing import Any

WINDOWS = ("sliding_window", "attention_chunk_size", "window_size")
LENGTHS = ("max_position_embeddings", "max_seq_len")


def least_stated(module: Any, names: Iterable[str]) -> float:
    """The lowest of these limits, in tokens, or infinity if it states none."""
    config = module.config.get_text_config()
    return min((limit for name in names if (limit := getattr(config, name, None) or 0) > 0), default=math.inf)
