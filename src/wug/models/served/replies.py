"""The parts of the API's replies that wug reads."""

from typing import Annotated

from msgspec import Meta, Struct


class Logprobs(Struct):
    tokens: list[str] | None = None
    token_logprobs: list[float | None] | None = None


class Message(Struct):
    content: str | None = None
    refusal: str | None = None


class Choice(Struct):
    finish_reason: str | None = None
    text: str | None = None
    message: Message | None = None
    logprobs: Logprobs | None = None


class Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Reply(Struct):
    choices: Annotated[list[Choice], Meta(min_length=1, max_length=1)]
    usage: Usage | None = None


class Listed(Struct):
    id: str


class Listing(Struct):
    data: list[Listed]
