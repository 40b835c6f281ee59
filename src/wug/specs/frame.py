"""A frame is a test's templates, bound to its word lists and to rows with one set of fields."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pydantic

from wug.checks.kind import Kind
from wug.core.cases import Case
from wug.core.errors import Location, WugError, located, unknown
from wug.core.formula import Formula
from wug.core.keys import listed, loosely
from wug.reading.rows import Row
from wug.specs.template import Slot, Template, field_of
from wug.specs.words import Words

NOT_REWRITTEN = ("label",)


@dataclass(frozen=True)
class Recipe:
    """One variant of a test, before it meets any row."""

    kind: Kind
    templates: Mapping[str, Template]
    words: Words
    where: Formula | None
    rewrite: Mapping[str, str]
    locate: Callable[[str], Location]
    """Where a key is written."""

    def slots(self) -> Iterator[tuple[str, Slot]]:
        yield from ((key, slot) for key, template in self.templates.items() for slot in template.slots())
        yield from (("where", Slot.parse(name)) for name in sorted(self.where.names if self.where else ()))

    @property
    def forms(self) -> list[Sequence[str]]:
        """The kind's forms that hold every given template."""
        return [form for form in self.kind.forms if form and self.templates.keys() <= {n.rstrip("?") for n in form}]

    def word_list(self, name: str) -> str | None:
        """The list behind a slot: `noun` for both `noun` and `noun2`."""
        return next((each for each in (name, re.sub(r"\d+$", "", name)) if each in self.words), None)


class Frame:
    def __init__(self, recipe: Recipe, row: Row) -> None:
        self._recipe = recipe
        self._field_names = {loosely(name): name for name in row.fields} | {name: name for name in row.fields}
        self._templates = self._complete(row)
        self._fields: dict[str, str] = {}
        self._tables: dict[str, Any] = {}
        self._drawn: dict[str, str] = {}
        self._capitalised: frozenset[str] = frozenset()
        self.lists: dict[str, list[Any]] = {}
        """The entries that each word slot may take."""
        implied = [(key, slot) for key, each in self._templates.items() for slot in each.slots()]
        for key, slot in [*implied, *recipe.slots()]:
            with located(recipe.locate(key)):
                self._bind(slot, row)
        self._shared = tuple(self.lists)
        self._conditions = [(name, Slot.parse(name)) for name in (recipe.where.names if recipe.where else ())]
        families: dict[str | None, list[str]] = {}
        for name in [*row.fields, *self.lists]:
            families.setdefault(recipe.word_list(name), []).append(name)
        self._rivals = [
            names for family, names in families.items() if family and len(names) > 1 and names[-1] in self.lists
        ]

    def case(self, row: Row, choice: Sequence[int] = ()) -> Case | None:
        """The case for one entry of each list, unless it repeats a word or `where` excludes it."""
        chosen = {name: entries[index] for (name, entries), index in zip(self.lists.items(), choice, strict=True)}
        for names in self._rivals:
            entries = [chosen[name] if name in chosen else row.fields[name] for name in names]
            if any(entries.count(entry) > 1 for entry in entries):
                return None
        values = {spelt: row.fields[name] for spelt, name in self._fields.items()} | self._tables
        values.update((spelt, chosen[name]) for spelt, name in self._drawn.items())
        key = "where"
        try:
            where = self._recipe.where
            if where and not where.holds({name: slot.text(values) for name, slot in self._conditions}):
                return None
            fields = {}
            for key, template in self._templates.items():
                filled = template.fill(values, self._capitalised, str if key in NOT_REWRITTEN else self._rewritten)
                fields[key] = self._checked(key, filled, row)
        except WugError as error:
            error.location = row.location if row.from_file else self._recipe.locate(key)
            raise
        if not chosen and all(isinstance(value, str) for value in row.fields.values()):
            return Case(fields, row.fields)
        named = {name: text for name, value in (row.fields | chosen).items() if (text := first_form(value)) is not None}
        return Case(fields, named, self._shared)

    def _complete(self, row: Row) -> dict[str, Template]:
        """The given templates, and for each that is left out, the field of that name."""
        given, kind = self._recipe.templates, self._recipe.kind
        if not (forms := self._recipe.forms):
            ways = ", or ".join(" and ".join(name for name in form if name[-1] != "?") for form in kind.forms if form)
            raise WugError(f"{' and '.join(given)} do not go together; give {ways}", self._recipe.locate("kind"))

        def missing(form: Sequence[str]) -> list[str]:
            return [name for name in form if name[-1] != "?" and name not in given and name not in self._field_names]

        form = min(forms, key=lambda form: len(missing(form)))
        if absent := missing(form):
            fields = f", and no field of that name among {', '.join(row.fields)}" if row.fields else ""
            raise WugError(f"there is no {absent[0]!r} template{fields}", row.location)
        names = (name.rstrip("?") for name in form)
        return {
            name: given.get(name) or Template(f"{{{name}}}") for name in names if name in (*given, *self._field_names)
        }

    def _bind(self, slot: Slot, row: Row) -> None:
        spelt, recipe = slot.name, self._recipe
        lowered = spelt[0].lower() + spelt[1:]
        name = next((each for each in (spelt, lowered) if each in row.fields or recipe.word_list(each)), None)
        name = name or self._field_names.get(loosely(spelt))
        if name is None:
            raise unknown("slot", spelt, [*row.fields, *recipe.words])
        if name == lowered != spelt:
            self._capitalised |= {spelt}
        if name in row.fields:
            self._fields[spelt] = name
            return
        entries = recipe.words[recipe.word_list(name) or name]
        if isinstance(entries, dict):
            self._tables[spelt] = entries
            return
        self.lists[name], self._drawn[spelt] = entries, name
        if slot.steps and isinstance(field := slot.steps[0], str):
            for entry in entries:
                field_of(entry, field, spelt)

    def _rewritten(self, text: str) -> str:
        for old, new in self._recipe.rewrite.items():
            text = text.replace(old, new)
        return text

    def _checked(self, key: str, value: Any, row: Row) -> Any:
        optional = any(f"{key}?" in form for form in self._recipe.kind.forms)
        if row.from_file and not optional and any(isinstance(each, str) and not each.strip() for each in listed(value)):
            raise WugError(f"this row leaves {key!r} empty")
        if key not in self._recipe.kind.types and isinstance(value, str):
            return value
        try:
            return self._recipe.kind.shapes[key].validate_python(value)
        except pydantic.ValidationError as error:
            hint = (
                f"; name one of its forms, as in {{....{next(iter(value))}}}"
                if isinstance(value, dict) and value
                else ""
            )
            cause = error.errors()[0]["msg"].replace("Input should", "it should")
            raise WugError(f"{key}: {cause} (got {value!r:.60}){hint}") from None


def first_form(value: Any) -> str | None:
    """What stands for an entry in a report: the entry itself, or its first form."""
    while isinstance(value, dict) and value:
        value = next(iter(value.values()))
    return value if isinstance(value, str) else None
