"""Templates: text with slots such as `{noun.sg}`, `{verb[n]}` and `{a:Noun2}`. A slot reaches only data."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from wug.core.errors import WugError, unknown
from wug.language.editing import article_for

NAME = r"[^{}\[\].,:]+"
PATH = rf"{NAME}(?:\.{NAME})*"
STEP = re.compile(rf"\.({NAME})|\[({PATH}(?:,{PATH})*)\]")
SLOT = re.compile(rf"(?:(?P<article>[aA]):)?(?P<name>{NAME})(?P<steps>(?:{STEP.pattern})*)")
PIECE = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}])")

Values = Mapping[str, Any]
"""The value of each slot, under the name that the template spells."""


class Slot(NamedTuple):
    name: str
    steps: tuple["str | Slot", ...] = ()
    """Field names, or the slots that hold them."""
    article: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Slot":
        if not ((found := SLOT.fullmatch(text)) and found["name"].strip()):
            raise WugError(f"cannot read the slot {{{text:.60}}}; write {{{{ and }}}} for literal braces")
        steps: list[str | Slot] = []
        for field, paths in STEP.findall(found["steps"]):
            steps += [field.strip()] if field else map(cls.parse, paths.split(","))
        return cls(found["name"].strip(), tuple(steps), found["article"])

    def with_inner(self) -> Iterator["Slot"]:
        yield self
        yield from (step for step in self.steps if isinstance(step, Slot))

    def value(self, values: Values) -> Any:
        value = values[self.name]
        for step in self.steps:
            value = field_of(value, step if isinstance(step, str) else step.text(values), self.name)
        return value

    def text(self, values: Values) -> str:
        value = self.value(values)
        if isinstance(value, str):
            return value
        if isinstance(value, dict):
            raise WugError(
                f"{self.name!r} has several forms here; name one, as in {{{self.name}.{next(iter(value), '')}}}"
            )
        raise WugError(f"{self.name!r} is {'null' if value is None else 'a list'} here, not text")


def field_of(entry: Any, field: str, slot: str) -> Any:
    if not isinstance(entry, dict):
        raise WugError(f"{slot!r} is {entry!r:.40} here, which has no field {field!r}")
    if field not in entry:
        raise WugError(f"in {slot!r}, {entry!r:.60}: {unknown('field', field, entry)}")
    return entry[field]


class Template:
    """One template, or a list or mapping of them, as a kind's keys require."""

    def __init__(self, source: Any) -> None:
        self._parts = _parse(source) if isinstance(source, str) else ()
        self._items = [Template(each) for each in source] if isinstance(source, list) else None
        self._fields = {key: Template(each) for key, each in source.items()} if isinstance(source, dict) else None

    def slots(self) -> Iterator[Slot]:
        yield from (inner for part in self._parts if isinstance(part, Slot) for inner in part.with_inner())
        for template in self._items or (self._fields or {}).values():
            yield from template.slots()

    def fill(self, values: Values, capitalised: frozenset[str], finish: Callable[[str], str]) -> Any:
        """A template that is one slot and nothing else may give a list or a mapping."""
        if self._items is not None:
            return [template.fill(values, capitalised, finish) for template in self._items]
        if self._fields is not None:
            return {key: template.fill(values, capitalised, finish) for key, template in self._fields.items()}
        parts = self._parts
        if len(parts) == 1 and isinstance(parts[0], Slot) and isinstance(whole := parts[0].value(values), list | dict):
            return _finished(whole, finish)
        return finish("".join([part if isinstance(part, str) else _shown(part, values, capitalised) for part in parts]))


def _finished(value: Any, finish: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_finished(each, finish) for each in value]
    if isinstance(value, dict):
        return {key: _finished(each, finish) for key, each in value.items()}
    return finish(value) if isinstance(value, str) else value


def _shown(slot: Slot, values: Values, capitalised: frozenset[str]) -> str:
    text = slot.text(values)
    if slot.name in capitalised:
        text = text[:1].upper() + text[1:]
    return f"{slot.article}{article_for(text)[1:]} {text}" if slot.article else text


@lru_cache(maxsize=4096)
def _parse(source: str) -> tuple[str | Slot, ...]:
    parts: list[str | Slot] = []
    for piece in filter(None, PIECE.split(source)):
        if piece in ("{", "}"):
            raise WugError(f"this template has an unmatched {piece}; write {piece * 2} for a literal one")
        if piece in ("{{", "}}"):
            parts.append(piece[0])
        else:
            parts.append(Slot.parse(piece[1:-1]) if piece[0] == "{" else piece)
    return tuple(parts)
