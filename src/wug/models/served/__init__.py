"""Models behind an OpenAI-compatible API."""

from typing import Any

from wug.models.abilities import Backend
from wug.models.prompted import prompted
from wug.models.settings import Settings


def served_adapter(source: Any, settings: Settings) -> Backend | None:
    if not (isinstance(source, str) and source.lower().startswith(("http://", "https://"))):
        return None
    from wug.models.served.backend import Served

    return prompted(Served(source), settings)
