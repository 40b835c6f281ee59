"""Languages by name, and the `language` key of a spec."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import PlainValidator

from wug.core.errors import WugError, unknown
from wug.core.keys import listed
from wug.language.formal.blocks import Blocks
from wug.language.formal.brackets import Dyck, ShuffleDyck
from wug.language.formal.earley import ContextFree
from wug.language.formal.grammar import Grammar
from wug.language.formal.language import Language
from wug.language.formal.mirrors import Mirror
from wug.language.formal.regex import regex_language
from wug.language.formal.regular import EMAIL, JSON_LIST, parentheses, random_automaton, tomita

NUMBER = r"-?([0-9]{1,6})"
MAKERS: dict[str, Callable[..., Language[Any]]] = {
    "anbn": lambda: Blocks("ab"),
    "anbncn": lambda: Blocks("abc"),
    f"dyck{NUMBER}": Dyck,
    f"shuffle(?:-?dyck)?{NUMBER}": ShuffleDyck,
    "palindromes?": lambda: Mirror("abc"),
    "reversal": lambda: Mirror("abc", "#"),
    f"tomita{NUMBER}": tomita,
    f"random{NUMBER}(?:-([0-9]{{1,6}}))?": random_automaton,
    f"parentheses(?:{NUMBER})?": parentheses,
    "json": lambda: regex_language(JSON_LIST),
    "e-?mail": lambda: regex_language(EMAIL),
}
EXAMPLES = (
    *("anbn", "anbncn", "dyck1", "dyck2", "shuffle2", "palindrome", "reversal"),
    *(f"tomita{number}" for number in range(1, 8)),
    *("random5", "random10", "parentheses", "json", "email"),
)
SPELLINGS = {r"(?<=[a-z])-": "", "shuffledyck": "shuffle", "palindromes": "palindrome"}


def is_language(name: str) -> bool:
    return any(re.fullmatch(pattern, name.lower()) for pattern in MAKERS)


def usual_name(name: str) -> str:
    """`shuffle2` for `Shuffle-Dyck-2`."""
    name = name.lower()
    for variant, usual in SPELLINGS.items():
        name = re.sub(variant, usual, name)
    return name


@cache
def named_language(name: str) -> Language[Any]:
    for pattern, make in MAKERS.items():
        if match := re.fullmatch(pattern, name.lower()):
            return make(*(int(number) for number in match.groups() if number))
    raise unknown("language", name, EXAMPLES)


def language_from(given: object) -> Language[Any]:
    """A name, `{regex: ..., alphabet: ...}` or `{grammar: {S: [...]}}`."""
    match given:
        case Language():
            return given
        case str():
            return named_language(given)
        case {"regex": str(pattern), **rest} if not rest:
            return regex_language(pattern)
        case {"regex": str(pattern), "alphabet": str(alphabet), **rest} if not rest:
            return regex_language(pattern, alphabet)
        case {"grammar": Mapping() as rules, **rest} if not rest:
            if not all(isinstance(each, str) for alternatives in rules.values() for each in listed(alternatives)):
                raise WugError("each alternative of a grammar is text; quote one that starts with a bracket")
            return ContextFree(Grammar(rules))
    raise WugError("a language is a name, {regex: ..., alphabet: ...} or {grammar: {S: [...]}}")


LanguageKey = Annotated[Language[Any], PlainValidator(language_from)]
