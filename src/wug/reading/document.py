"""YAML as plain data in which every scalar is text and every part knows its line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from wug.core.errors import Location, WugError
from wug.core.files import read_text
from wug.core.keys import KeyPath

MAX_BYTES = 10_000_000
MAX_DEPTH = 50
MAX_NODES = 2_000_000
"""With aliases written out."""

STARTS_WITH_SLOT = re.compile(r"""(?:^\s*-|:)\s+\[?\{[\w.:\[\], ]+\}""")
QUOTE_IT = 'a template that starts with { must be quoted, as in "{noun} sings."'


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise WugError(f"a spec may have at most {MAX_BYTES:,} bytes; keep cases in a file", Location(path))
        text = read_text(path)
        self._source = text.split("\n")
        self._lines: dict[int, tuple[object, dict[str | int, int]]] = {}
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._nodes = self._deepest = 0
        try:
            self.data = self._read(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.YAMLError as error:
            raise WugError(f"this is not valid YAML: {str(error).splitlines()[0]}", Location(path)) from None

    def locate(self, keys: KeyPath) -> Location:
        """The line of the deepest part along these keys that exists."""
        part, line = self.data, 1
        for key in keys:
            if id(part) in self._lines and key in (lines := self._lines[id(part)][1]):
                part, line = part[key], lines[key]
        return Location(self.path, line)

    def _read(self, events: Iterator[Any]) -> Any:
        found: list[Any] = []
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent) and (data := self._value(next(events), events, 0)) != "":
                if found:
                    raise self._error("a spec is one YAML document; remove this ---", event)
                found.append(data)
        return found[0] if found else {}

    def _value(self, event: Any, events: Iterator[Any], depth: int) -> Any:
        nodes_before, deepest_before = self._nodes, self._deepest
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(
                    f"the alias *{event.anchor} has no anchor before it; quote text that starts with *", event
                )
            value, nodes, height = self._anchors[event.anchor]
            self._count(nodes, depth + height, event)
            return value
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._error("a spec is plain data, and takes no tags; quote text that starts with !", event)
        self._deepest = depth
        self._count(1, depth, event)
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(events, depth + 1)
        else:
            value = self._mapping(events, depth + 1, inline=bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = value, self._nodes - nodes_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _scalar(self, event: Any) -> str:
        end = event.end_mark
        if event.value and not event.style and re.match(r" #\w", self._line(end.line)[end.column : end.column + 3]):
            raise self._error("YAML drops the rest of this line as a comment; quote the text, or write '# '", event)
        return str(event.value)

    def _sequence(self, events: Iterator[Any], depth: int) -> list[Any]:
        items: list[Any] = []
        _, lines = self._lines[id(items)] = items, {}
        while not isinstance(event := next(events), yaml.SequenceEndEvent):
            lines[len(items)] = event.start_mark.line + 1
            items.append(self._value(event, events, depth))
        return items

    def _mapping(self, events: Iterator[Any], depth: int, *, inline: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        _, lines = self._lines[id(mapping)] = mapping, {}
        merged = []
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            key, following = self._value(event, events, depth), next(events)
            value = self._value(following, events, depth)
            if not isinstance(key, str) or (inline and value == "" and not getattr(following, "style", None)):
                hint = "text with a comma must be quoted inside {...}" if mapping else QUOTE_IT
                raise self._error(f"{key!r:.40} is not a key with a value; {hint}", event)
            if key == "<<" and isinstance(value, dict):
                merged.append(value)
            elif key in mapping:
                raise self._error(f"the key {key!r} is already given on line {lines[key]}", event)
            else:
                mapping[key], lines[key] = value, event.start_mark.line + 1
        for other in merged:
            for key in [key for key in other if key not in mapping]:
                mapping[key], lines[key] = other[key], self._lines[id(other)][1][key]
        return mapping

    def _count(self, nodes: int, depth: int, event: Any) -> None:
        self._nodes += nodes
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._error(f"a spec may nest at most {MAX_DEPTH} deep", event)
        if self._nodes > MAX_NODES:
            raise self._error(f"a spec may hold at most {MAX_NODES:,} values, with its aliases written out", event)

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> WugError:
        line = error.problem_mark.line if error.problem_mark else 0
        text, cause = self._line(line), f"this is not valid YAML: {error.problem}"
        if STARTS_WITH_SLOT.search(text):
            cause = QUOTE_IT
        elif "\t" in text[: len(text) - len(text.lstrip())]:
            cause = "YAML is indented with spaces, and this line has a tab"
        elif "\xa0" in self._line(max(line - 1, 0)) + text:
            cause += "; a no-break space, on this line or the one before, is no space to YAML"
        elif "mapping values" in str(error.problem):
            cause += "; check the indentation, and quote text that holds ': '"
        return WugError(cause, Location(self.path, line + 1))

    def _line(self, index: int) -> str:
        return self._source[index] if index < len(self._source) else ""

    def _error(self, message: str, event: Any) -> WugError:
        return WugError(message, Location(self.path, event.start_mark.line + 1))
