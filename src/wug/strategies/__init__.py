"""Hypothesis strategies for texts. They shrink towards short words, shallow derivations and few edits."""

from wug.strategies.batching import batched
from wug.strategies.texts import changes, grammar, perturbed, shuffled, template

__all__ = ["batched", "changes", "grammar", "perturbed", "shuffled", "template"]
