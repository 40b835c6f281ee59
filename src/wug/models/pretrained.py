"""What the backends of transformers models have in common."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import xxhash

from wug.engine.plan import Query
from wug.models.abilities import Backend, Unscorable
from wug.models.network import Network
from wug.models.settings import Settings
from wug.models.tokens import encode

if TYPE_CHECKING:
    from wug.engine.runner import Runner

PROBE_TEXT = "The naïve Dogs don't  bark 1,234 times."
"""Shows how a tokenizer treats case, accents, spaces and digits."""


class Job(NamedTuple):
    """The queries that one request needs, and how their log-probabilities, in order, become its answer."""

    queries: Sequence[Query]
    finish: Callable[[list[float]], Any]


class Pretrained(Backend):
    auto_class: ClassVar[str]
    architectures: ClassVar[tuple[str, ...]]
    """The endings of the class names that state this task in a config."""
    requests_per_step = 4096
    approximate = False

    def __init__(self, network: Network, settings: Settings) -> None:
        self.network = network
        self.settings = settings

    @property
    def fingerprint(self) -> str | None:
        stored = self.network.fingerprint
        return f"{stored}/approximate" if stored and self.approximate else stored

    def describe(self) -> dict[str, str]:
        dtype = self.settings.dtype if self.network.frozen else str(self.network.module.dtype).removeprefix("torch.")
        vocabulary = repr(sorted(self.network.tokenizer.get_vocab().items())), repr(self.token_ids([PROBE_TEXT]))
        return {"dtype": dtype, "tokenizer": xxhash.xxh32_hexdigest("".join(vocabulary).encode())}

    def approximation(self) -> "Pretrained | None":
        if not self.runner.gains_from_low_precision():
            return None
        double = copy.copy(self)
        double.approximate = True
        return double

    def token_ids(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in encode(self.network.tokenizer, texts, framed=False)]

    def vocabulary_size(self) -> int:
        return len(self.network.tokenizer)

    @cached_property
    def runner(self) -> "Runner":
        module = self.network.module
        from wug.engine.runner import Runner

        return Runner(module, self.task, frozen=self.network.frozen)

    @cached_property
    def _unknown(self) -> int | None:
        return self.network.tokenizer.unk_token_id  # type: ignore[no-any-return]

    def run(self, jobs: Sequence[Job | Unscorable]) -> list[Any]:
        queries = [query for job in jobs if isinstance(job, Job) for query in job.queries]
        values: Iterator[list[float]] = iter(self.runner.run(queries, approximate=self.approximate))
        return [
            job.finish([value for _ in job.queries for value in next(values)]) if isinstance(job, Job) else job
            for job in jobs
        ]

    def too_long(self, length: int) -> Unscorable | None:
        limit = self.network.max_length
        return Unscorable(f"longer than the model's {limit:,} tokens") if length > limit else None
