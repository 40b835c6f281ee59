"""English word lists, for `{lexicon: NAME}` in a spec and for perturbations.

Personal names are Faker's, which takes them from United States records. The files here are model-labelled.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from wug.core.errors import unknown

NAME_LISTS = ("female_names", "male_names", "first_names", "last_names")


@cache
def lexicon(name: str) -> tuple[str, ...]:
    if name in NAME_LISTS:
        return _personal_names()[name]
    if name not in read("lists"):
        raise unknown("lexicon", name, [*NAME_LISTS, *read("lists")])
    return tuple(read("lists")[name])


@cache
def read(file: str) -> Any:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load(files(__name__).joinpath(f"{file}.yaml").read_text("utf-8"), loader)


@cache
def _personal_names() -> dict[str, tuple[str, ...]]:
    """Only names that are plainly names, and first names of one gender: changing *April* could change a date."""
    from faker.providers.person.en_US import Provider

    doubtful = {*read("relations")["not_only_names"], *lexicon("cities"), *lexicon("countries")}
    female, male = set(Provider.first_names_female) - doubtful, set(Provider.first_names_male) - doubtful
    last = set(Provider.last_names) - doubtful - female - male - set(lexicon("nationalities"))
    lists = (female - male, male - female, female ^ male, last)
    return {name: tuple(sorted(names)) for name, names in zip(NAME_LISTS, lists, strict=True)}
