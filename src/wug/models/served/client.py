"""Requests to a server: concurrent, retried, bounded in time and size, and silent about the key."""

import email.utils
import os
import random
import re
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from threading import Event
from typing import Annotated, Any, TypeVar

import httpx
import msgspec
from pydantic import Field

from wug.core.errors import WugError
from wug.core.keys import Keys, validate

T = TypeVar("T")
R = TypeVar("R")

MAX_REPLY_BYTES = 2**26
MAX_WAIT = 120.0
PASSING_TROUBLE = {408, 409, 429, 500, 502, 503, 504, 529}
TOO_LONG = re.compile(r"maximum context length|context_length_exceeded|exceeds the available context size")
SHORTEST_SECRET = 12
"""A shorter key, such as `EMPTY`, could be an honest word of the model's, so answers keep it."""
LOOPBACK = {"localhost", "127.0.0.1", "::1"}


class Limits(Keys):
    """From the environment variables of these names."""

    WUG_SERVER_CONCURRENCY: Annotated[int, Field(ge=1, le=1024)] = 8
    WUG_SERVER_TIMEOUT: Annotated[float, Field(gt=0, le=86_400)] = 120
    WUG_SERVER_RETRIES: Annotated[int, Field(ge=0, le=100)] = 5
    WUG_SERVER_BACKOFF: Annotated[float, Field(ge=0, le=MAX_WAIT)] = 0.5


class TooLong(WugError):
    """The server says that the text does not fit the model's context."""


class Client:
    def __init__(self, url: httpx.URL) -> None:
        self.url = url
        self._limits = validate(Limits, {name: os.environ[name] for name in Limits.model_fields if os.getenv(name)})
        self._key = _key_for(url)
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=self._limits.WUG_SERVER_TIMEOUT,
            limits=httpx.Limits(max_connections=None),
            trust_env=url.host not in LOOPBACK,
        )
        self._abandoned = Event()

    def each(self, ask: Callable[[R], T], requests: Sequence[R]) -> list[T]:
        """Ask concurrently. The first failure stops the rest, so a dead server costs one round of retries."""
        with ThreadPoolExecutor(self._limits.WUG_SERVER_CONCURRENCY) as pool:
            futures = [pool.submit(ask, request) for request in requests]
            try:
                for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                    future.result()
            finally:
                self._abandoned.set()
                pool.shutdown(cancel_futures=True)
                self._abandoned.clear()
        return [future.result() for future in futures]

    def ask(self, path: str, reply: type[T], body: Mapping[str, Any] | None = None) -> T:
        """POST `body`, or GET without one."""
        attempts = self._limits.WUG_SERVER_RETRIES + 1
        for attempt in range(attempts):
            pause = min(self._limits.WUG_SERVER_BACKOFF * 2**attempt * random.uniform(1, 1.5), MAX_WAIT)
            try:
                response, content = self._exchange(path, body)
                if response.is_success:
                    return msgspec.json.decode(content, type=reply)
            except msgspec.ValidationError as error:
                raise self.error(path, f"the reply is not in the OpenAI format: {error}") from None
            except (msgspec.DecodeError, UnicodeDecodeError):
                trouble = "the reply is cut off, or is not JSON"
            except httpx.TimeoutException:
                trouble = f"no reply within {self._limits.WUG_SERVER_TIMEOUT:g} s (WUG_SERVER_TIMEOUT)"
            except httpx.RequestError as error:
                trouble = f"the connection failed: {error}"
            else:
                trouble = f"status {response.status_code}: {content.decode(errors='replace')}"
                pause = max(pause, self._wait_asked_for(path, response, trouble))
            if attempt + 1 == attempts or self._abandoned.wait(pause):
                break
        raise self.error(path, f"after {attempts} attempts, {trouble}" if attempts > 1 else trouble)

    def error(self, path: str, trouble: str, kind: type[WugError] = WugError) -> WugError:
        # Servers quote a key that they refuse.
        told = trouble.replace(self._key, "[key]") if self._key else trouble
        return kind(f"{str(self.url).rstrip('/')}/{path}: {' '.join(told.split())[:400]}")

    def _exchange(self, path: str, body: Mapping[str, Any] | None) -> tuple[httpx.Response, bytes]:
        deadline = time.monotonic() + self._limits.WUG_SERVER_TIMEOUT
        content = bytearray()
        with self._http.stream("GET" if body is None else "POST", path, json=body) as response:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise self.error(path, f"the reply is over {MAX_REPLY_BYTES // 2**20} MiB")
                # httpx times each read, so a reply that trickles would never end.
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("")
        if len(self._key) >= SHORTEST_SECRET:
            content = content.replace(self._key.encode(), b"[key]")
        return response, bytes(content)

    def _wait_asked_for(self, path: str, response: httpx.Response, trouble: str) -> float:
        """Seconds until a refused request may be tried again. It raises if that would be no use."""
        if response.status_code in (401, 403):
            # The reply is left out, since it may show part of the key.
            raise self.error(path, f"status {response.status_code}; set WUG_API_KEY to a key that the server accepts")
        if response.status_code not in PASSING_TROUBLE:
            too_long = response.status_code == 400 and TOO_LONG.search(trouble)
            raise self.error(path, trouble, TooLong if too_long else WugError)
        if (seconds := _seconds(response.headers.get("Retry-After", "0"))) > MAX_WAIT:
            raise self.error(path, f"the server asks for a wait of over {MAX_WAIT:g} s; {trouble}")
        return seconds


def _key_for(url: httpx.URL) -> str:
    """OpenAI's own variable is often set for other reasons, so it goes to OpenAI alone."""
    at_openai = (url.scheme, url.host) == ("https", "api.openai.com")
    key = (os.getenv("WUG_API_KEY") or os.getenv("OPENAI_API_KEY", "") * at_openai).strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise WugError("the API key in the environment has a space or a character that is not ASCII")
    return key


def _seconds(retry_after: str) -> float:
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    date = email.utils.parsedate_tz(retry_after)
    return email.utils.mktime_tz(date) - time.time() if date else 0.0
