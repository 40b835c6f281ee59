"""The regular languages that extraction is usually tried on."""

import string
from random import Random

from wug.core.errors import WugError
from wug.language.formal.dfa import Dfa
from wug.language.formal.regex import regex_language

EMAIL = r"[a-z][a-z0-9]*@[a-z0-9]+\.(com|net|org)"
JSON_LIST = r"\[([0STFN](,[0STFN])*)?\]"
"""A flat list of numbers, strings, true, false and null, each as one symbol."""
MAX_RANDOM_STATES = 50
MAX_PARENTHESES = 100

TOMITA_PATTERNS = {1: "1*", 2: "(10)*", 4: "(1|01|001)*0{0,2}", 7: "0*1*0*1*"}
TOMITA_TABLES = {
    # No odd run of 1s yet; in one; after one; after one and in an odd run of 0s; dead.
    3: ([[0, 1], [3, 0], [3, 2], [2, 4], [4, 4]], {0, 1, 2}),
    5: ([[1, 2], [0, 3], [3, 0], [2, 1]], {0}),
    6: ([[1, 2], [2, 0], [0, 1]], {0}),
}


def tomita(number: int) -> Dfa:
    if number in TOMITA_PATTERNS:
        return regex_language(TOMITA_PATTERNS[number], "01")
    if number not in TOMITA_TABLES:
        raise WugError(f"Tomita's languages are numbered 1 to 7, not {number}")
    table, accepting = TOMITA_TABLES[number]
    return Dfa("01", table, frozenset(accepting)).minimal()


def random_automaton(states: int, draw: int = 0) -> Dfa:
    if not 2 <= states <= MAX_RANDOM_STATES:
        raise WugError(f"a random automaton has 2 to {MAX_RANDOM_STATES} states, not {states}")
    return Dfa.random(states, "abc", Random(f"{states}/{draw}"))


def parentheses(deepest: int = 8) -> Dfa:
    """Balanced parentheses to a bounded depth, with letters anywhere."""
    if not 1 <= deepest <= MAX_PARENTHESES:
        raise WugError(f"bounded parentheses have a depth of 1 to {MAX_PARENTHESES}, not {deepest}")

    def step(depth: int, symbol: str) -> int:
        after = depth + (symbol == "(") - (symbol == ")")
        return after if depth >= 0 and after <= deepest else -1

    return Dfa.explore("()" + string.ascii_lowercase, 0, step, lambda depth: depth == 0)
