"""From the keys of one test, given in YAML or to a decorator, to the tests that it stands for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from wug.checks.expectation import Expectation, Rules
from wug.checks.kind import KINDS, Kind
from wug.core.cases import Case, Note
from wug.core.errors import Unsuitable, WugError, located, unknown
from wug.core.formula import Formula
from wug.core.keys import Count, K, Keys, Locate, loosely, resolve, validate
from wug.reading.casefiles import FileKeys, read_rows
from wug.reading.rows import Row, as_text
from wug.specs.frame import Frame, Recipe, first_form
from wug.specs.sampling import Stratum, draw
from wug.specs.template import Template
from wug.specs.words import Words, read_words

MAX_SPLITS = 5000


class CaseKeys(Keys):
    """The keys that name a test and say where its cases come from."""

    name: Annotated[str, Field(min_length=1)]
    kind: str
    cases: Any = None
    words: Any = None
    variants: Annotated[list[dict[str, Any]], Field(min_length=1)] | None = None
    where: Formula | None = None
    sample: Count | Literal["all"] | None = None
    rewrite: dict[Annotated[str, Field(min_length=1)], str] = Field(default_factory=dict)
    split_by: str | None = None


def compile_test(
    given: Mapping[str, Any],
    locate: Locate,
    *,
    capability: str,
    words: Words | None = None,
    defaults: Mapping[str, Any] | None = None,
) -> list[Expectation]:
    """`locate` finds the line of a key, and `words` and `defaults` are what the whole file shares."""
    with located(locate(())):
        return Compiler(given, locate, words or {}, defaults or {}).expectations(capability)


class Compiler:
    def __init__(self, given: Mapping[str, Any], locate: Locate, words: Words, defaults: Mapping[str, Any]) -> None:
        self._given, self._locate = {**defaults, **given}, locate
        self._inherited = defaults.keys() - given.keys()
        self.kind = self._kind()
        known = [*self.kind.templates, *self.kind.options.model_fields]
        known += [name for keys in (CaseKeys, FileKeys, Rules) for name in keys.model_fields]
        for name in given:
            if name not in known:
                raise unknown("key", name, known, locate((name,)))
        self._keys, self._file_keys, self._rules = self._part(CaseKeys), self._part(FileKeys), self._part(Rules)
        if "words" in given:
            words = words | read_words(given["words"], lambda keys: locate(("words", *keys)))
        self.recipes = [self._recipe(index, each, words) for index, each in enumerate(self._keys.variants or [{}])]

    def expectations(self, capability: str) -> list[Expectation]:
        test = partial(
            Expectation, capability, self._keys.name, location=self._locate(()), kind=self.kind, rules=self._rules
        )
        options = Keys()
        try:
            options = validate(self.kind.options, self._own(self.kind.options), self._locate)
            return [test(split=split, options=options, draw=drawn) for split, drawn in self._splits(options).items()]
        except Unsuitable as reason:
            return [test(split=None, options=options, draw=partial(_skip, str(reason)))]

    def _splits(self, options: Keys) -> Mapping[Any, Callable[[int], Iterable[Case | Note]]]:
        parts = list(self.kind.parts(options))
        has_cases = "cases" in self._given or any(recipe.templates for recipe in self.recipes)
        needs_cases = any(self.kind.forms) and (has_cases or all(self.kind.forms))
        if parts or not needs_cases:
            self._refuse_case_keys()
        if parts:
            if len(dict(parts)) < len(parts):
                raise WugError("two parts of this test have the same name")
            return {name: partial(_fixed, cases) for name, cases in parts}
        if not needs_cases:
            return {None: partial(_fixed, [])}
        if self._keys.split_by is not None:
            groups = self._grouped(self._keys.split_by)
            return {name: partial(draw, self._strata(rows), self._keys.sample) for name, rows in groups.items()}
        if isinstance(self._keys.cases, str | Path) or callable(self._keys.cases):
            # These may be large or slow, and collection should be neither.
            return {None: lambda seed: draw(self._strata(self._rows()), self._keys.sample, seed)}
        return {None: partial(draw, self._strata(self._rows()), self._keys.sample)}

    def _refuse_case_keys(self) -> None:
        given = self._keys.model_fields_set | self._file_keys.model_fields_set | self.recipes[0].templates.keys()
        for name in sorted(given - {"name", "kind", *self._inherited}):
            raise WugError(f"this test makes its own cases, so `{name}` would do nothing", self._locate((name,)))

    def _kind(self) -> Kind:
        if not isinstance(name := self._given.get("kind"), str):
            raise WugError(f"a test needs a `kind`: one of {', '.join(KINDS.all())}")
        with located(self._locate(("kind",))):
            return KINDS[name]

    def _own(self, keys: type[Keys]) -> dict[str, Any]:
        return {name: value for name, value in self._given.items() if name in keys.model_fields}

    def _part(self, keys: type[K]) -> K:
        """Common keys give way to a kind's own of the same name."""
        taken = {*self.kind.options.model_fields, *self.kind.templates}
        return validate(keys, {name: each for name, each in self._own(keys).items() if name not in taken}, self._locate)  # type: ignore[arg-type]

    def _recipe(self, index: int, variant: Mapping[str, Any], words: Words) -> Recipe:
        def locate(key: str) -> Any:
            return self._locate(("variants", index, key) if key in variant else (key,))

        for key in variant.keys() - self.kind.templates:
            raise unknown("template", key, self.kind.templates, locate(key))
        templates = {}
        for key, source in {**self._given, **variant}.items():
            if key in self.kind.templates:
                with located(locate(key)):
                    templates[key] = Template(as_text(source))
        return Recipe(self.kind, templates, words, self._keys.where, self._keys.rewrite, locate)

    def _rows(self) -> list[Row]:
        cases, here = self._keys.cases, self._locate(("cases",))
        with located(here):
            if cases is None:
                return [Row({}, *here)]
            if isinstance(cases, str | Path):
                return read_rows(resolve(cases, here.path.parent), self._file_keys, self._wanted)
            if callable(cases):
                yielded = cases()
                if yielded is None and self.recipes[0].templates:
                    return [Row({}, *here)]
                return [Row(self._named(each), *here) for each in yielded or ()]
            if not (isinstance(cases, list | tuple) and cases):
                raise WugError("`cases` is a path, or a list with at least one row")
        rows = []
        for index, each in enumerate(cases):
            with located(location := self._locate(("cases", index))):
                rows.append(Row(self._named(each), *location))
        return rows

    def _named(self, row: Any) -> dict[str, Any]:
        """A row that is not a mapping gives, in order, the templates that the test leaves out."""
        if isinstance(row, Mapping):
            return as_text(row)  # type: ignore[no-any-return]
        values = as_text(row) if isinstance(row, list | tuple) else [as_text(row)]
        given = self.recipes[0].templates
        forms = [[name for name in form if name.rstrip("?") not in given] for form in self.recipes[0].forms]
        for form in sorted(forms, key=lambda form: sum(name[-1] != "?" for name in form) != len(values)):
            if sum(name[-1] != "?" for name in form) <= len(values) <= len(form):
                return {name.rstrip("?"): value for name, value in zip(form, values, strict=False)}
        ways = " or ".join(f"({', '.join(form)})" for form in forms if form)
        raise WugError(f"a case is a mapping of fields{', or ' + ways if ways else ''}, not {row!r:.60}")

    @cached_property
    def _wanted(self) -> set[str]:
        """The names to look for in a table's header."""
        names = {slot.name for recipe in self.recipes for _, slot in recipe.slots()}
        names |= {name for name in self.kind.templates if name not in self.recipes[0].templates}
        return set(map(loosely, [*names, *filter(None, [self._keys.split_by])]))

    def _grouped(self, field: str) -> dict[str, list[Row]]:
        groups: dict[str, list[Row]] = {}
        recipe = self.recipes[0]
        entries = recipe.words.get(recipe.word_list(field) or "")
        for row in self._rows():
            name = field if field in row.fields else next((e for e in row.fields if loosely(e) == loosely(field)), None)
            if name is None and not isinstance(entries, list):
                raise unknown(
                    "field", field, row.fields, row.location if row.from_file else self._locate(("split_by",))
                )
            for each in (
                [row] if name else [row._replace(fields=row.fields | {field: entry}) for entry in entries or ()]
            ):
                if (value := first_form(each.fields[name or field])) is None:
                    raise WugError(f"{field!r} is not text here, so it cannot name a test", row.location)
                groups.setdefault(value, []).append(each)
            if len(groups) > MAX_SPLITS:
                raise WugError(f"`split_by` may make at most {MAX_SPLITS:,} tests", self._locate(("split_by",)))
        if not groups:
            raise WugError("there are no cases to split")
        return groups

    def _strata(self, rows: Sequence[Row]) -> list[Stratum]:
        strata = []
        for variant, recipe in enumerate(self.recipes, start=1):
            frames: dict[tuple[str, ...], Frame] = {}
            for row in rows:
                if len(self.recipes) > 1:
                    row = row._replace(fields={"variant": str(variant)} | row.fields)
                if (names := tuple(row.fields)) not in frames:
                    frames[names] = Frame(recipe, row)
                strata.append(Stratum(variant, frames[names], row))
        return strata


def _fixed(cases: Sequence[Case], seed: int) -> Sequence[Case]:
    return cases


def _skip(reason: str, seed: int) -> Sequence[Case]:
    raise Unsuitable(reason)
