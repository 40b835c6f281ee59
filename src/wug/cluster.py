"""Scoring on the workers of a Dask cluster that already exists."""

import platform
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from wug.core.errors import Unloadable, needing_extra
from wug.engine.plan import even_parts
from wug.models import families
from wug.models.model import Model
from wug.models.network import StoredNetwork
from wug.models.pretrained import Pretrained
from wug.models.settings import Settings

SECONDS_TO_WAIT = 120
SHARDS_PER_WORKER = 4
SMALLEST_SHARD = 128

_one_at_a_time = threading.Lock()


class ClusterModel(Model):
    """Requests arrive sorted, so each shard keeps shared prefixes together. Dask redoes a lost worker's shards."""

    def __init__(self, local: Model, address: str) -> None:
        with needing_extra("cluster"):
            import distributed

        super().__init__(local.name, local.backend, local._cache)
        backend = local.backend
        if not (isinstance(backend, Pretrained) and isinstance(backend.network, StoredNetwork)):
            raise Unloadable("--cluster needs a checkpoint from the Hub or a folder, which each worker can load")
        source = str(Path(self.name).expanduser().resolve()) if Path(self.name).expanduser().exists() else self.name
        self._identity = source, backend.settings, backend.network.checkpoint.identity
        self._address = address
        try:
            self._client: Any = distributed.Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Unloadable(f"cannot reach the Dask scheduler at {address}: {error}") from None

    @property
    def approximation(self) -> None:
        return None

    def close(self) -> None:
        self._client.close()
        super().close()

    def _namespace(self, answer: type) -> str | None:
        return f"{super()._namespace(answer)}/{self._address}"

    def _computed(self, compute: Callable[[Any], Any], requests: list[Any]) -> Iterator[tuple[Any, Any]]:
        if not requests or getattr(compute, "__self__", None) is not self.backend:
            yield from super()._computed(compute, requests)
            return
        share = max(SMALLEST_SHARD, len(requests) // (SHARDS_PER_WORKER * self._workers()))
        shards = even_parts(requests, min(share, self.backend.requests_per_step))
        waiting = {
            self._client.submit(_answer, *self._identity, compute.__name__, Shard(each), pure=False): each
            for each in shards
        }
        finished: queue.Queue[Any] = queue.Queue()
        for future in waiting:
            future.add_done_callback(finished.put)
        while waiting:
            try:
                future = finished.get(timeout=5)
            except queue.Empty:
                self._workers()
            else:
                yield waiting.pop(future), future.result()

    def _workers(self) -> int:
        try:
            self._client.wait_for_workers(1, timeout=SECONDS_TO_WAIT)
        except TimeoutError:
            raise Unloadable(f"the cluster has had no worker for {SECONDS_TO_WAIT} seconds") from None
        return max(1, len(self._client.nthreads()))


class Shard:
    """Hides requests from Dask, which would search a list for tasks."""

    def __init__(self, requests: Sequence[Any]) -> None:
        self.requests = requests


def _answer(source: str, settings: Settings, identity: str, method: str, shard: Shard) -> Any:
    with _one_at_a_time:
        return getattr(_backend(source, settings, identity), method)(shard.requests)


@lru_cache(maxsize=1)
def _backend(source: str, settings: Settings, identity: str) -> Pretrained:
    backend = families.from_checkpoint(source, settings)
    assert isinstance(backend, Pretrained)
    assert isinstance(backend.network, StoredNetwork)
    if backend.network.checkpoint.identity != identity:
        raise Unloadable(f"the worker on {platform.node()} has other weights, libraries or another wug than this run")
    return backend
