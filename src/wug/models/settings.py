"""How a model is to be loaded: the `--model-*` options, and the keywords of `wug.load_model`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    revision: str | None = None
    device: str | None = None
    """None takes the best one present."""
    dtype: str = "float32"
    task: str | None = None
    """None takes the one that the checkpoint states."""
    labels: tuple[str, ...] | None = None
    """Class names in index order."""
    trust_remote_code: bool = False
    allow_pickle: bool = False
