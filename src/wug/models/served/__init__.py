"""Models behind an OpenAI-compatible API."""

from typing import Any

from wug.core.errors import Unloadable
from wug.models.abilities import Backend
from wug.models.prompted import PROMPTS, prompted
from wug.models.settings import Settings


def served_adapter(source: Any, settings: Settings) -> Backend | None:
    if not (isinstance(source, str) and source.lower().startswith(("http://", "https://"))):
        return None
    from wug.models.served.backend import Served

    if (settings.revision, settings.device, settings.dtype) != (None, None, Settings.dtype):
        raise Unloadable("a server chooses its own revision, device and dtype")
    if settings.task not in (None, "causal", "chat", *PROMPTS) and not settings.prompt:
        raise Unloadable(f"a server takes the task {settings.task!r} only through --model-prompt")
    return prompted(Served(source), settings)
