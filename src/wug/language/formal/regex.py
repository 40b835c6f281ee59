"""Regular expressions as automata, so that matching takes linear time and the next symbols are known."""

import re
import warnings
from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

from wug.core.errors import WugError
from wug.language.formal.dfa import Dfa
from wug.language.formal.language import MAX_SYMBOLS, checked_alphabet

if TYPE_CHECKING:
    import lark

MAX_LENGTH = 1000
MAX_NESTING = 50
MAX_PARTS = 2000
"""Of the expression with its repetitions written out."""

SYNTAX = r"""
either: sequence ("|" sequence)*
sequence: (_atom | repeat)*
repeat: _atom TIMES
_atom: SYMBOL | _OPEN either ")"
_OPEN: "(?:" | "("
TIMES: /[*+?]|\{[0-9]+\}|\{[0-9]*,[0-9]*\}/
SYMBOL: /\[\^?\]?(\\.|[^\]\\])*\]/s | /\\([^0-9A-Za-z]|[dDsSwWnt])/ | /[^\\\[|()*+?{^$]/
"""
SHORTHAND = {"*": "{0,}", "+": "{1,}", "?": "{0,1}"}


def regex_language(pattern: str, alphabet: str | None = None) -> Dfa:
    """The strings that match as a whole. The alphabet defaults to the symbols that the pattern names."""
    tree = _parse(pattern)
    atoms = [str(atom) for atom in tree.scan_values(lambda token: getattr(token, "type", None) == "SYMBOL")]
    if alphabet is None:
        characters = "".join(map(chr, range(0x3000))) + pattern
        named = {symbol for atom in set(atoms) for symbol in _matching(atom, characters)[: MAX_SYMBOLS + 1]}
        if len(named) > MAX_SYMBOLS:
            raise WugError(f"the expression {pattern!r} matches over {MAX_SYMBOLS} symbols; list them in `alphabet`")
        alphabet = "".join(sorted(named))
    machine = _Nfa(checked_alphabet(alphabet))
    final = machine.add(tree, 0, 0)
    return Dfa.explore(machine.alphabet, machine.closure({0}), machine.step, lambda states: final in states).minimal()


class _Nfa:
    """Thompson's construction."""

    def __init__(self, alphabet: str) -> None:
        self.alphabet = alphabet
        self._size = 1
        self._free: dict[int, list[int]] = defaultdict(list)
        self._reading: dict[str, dict[int, list[int]]] = {symbol: defaultdict(list) for symbol in alphabet}

    def add(self, node: "lark.Tree[lark.Token] | lark.Token", start: int, nesting: int) -> int:
        """Add a part of the expression after `start`, and give the state at its end."""
        if nesting > MAX_NESTING:
            raise WugError(f"a regular expression may nest its groups {MAX_NESTING} deep")
        end = self._new_state()
        if isinstance(node, str):
            if not (symbols := _matching(node, self.alphabet)):
                raise WugError(f"{str(node)!r} matches no symbol of the alphabet {self.alphabet!r}")
            for symbol in symbols:
                self._reading[symbol][start].append(end)
        elif node.data == "either":
            for branch in node.children:
                self._free[self.add(branch, start, nesting + 1)].append(end)
        elif node.data == "sequence":
            for part in node.children:
                start = self.add(part, start, nesting)
            self._free[start].append(end)
        else:
            part, times = node.children
            least, most = _bounds(str(times))
            for _ in range(least):
                start = self.add(part, start, nesting)
            if most is None:
                loop = self._new_state()
                self._free[start].append(loop)
                self._free[self.add(part, loop, nesting)].append(loop)
                start = loop
            for _ in range(least, most or 0):
                self._free[start].append(end)
                start = self.add(part, start, nesting)
            self._free[start].append(end)
        return end

    def closure(self, states: set[int]) -> frozenset[int]:
        frontier = states
        while frontier := {after for state in frontier for after in self._free.get(state, ())} - states:
            states = states | frontier
        return frozenset(states)

    def step(self, states: frozenset[int], symbol: str) -> frozenset[int]:
        reading = self._reading[symbol]
        return self.closure({after for state in reading.keys() & states for after in reading[state]})

    def _new_state(self) -> int:
        if self._size > MAX_PARTS:
            raise WugError(f"with its repetitions written out, a regular expression may have {MAX_PARTS:,} parts")
        self._size += 1
        return self._size - 1


@cache
def _parser() -> "lark.Lark":
    import lark

    return lark.Lark(SYNTAX, parser="lalr", start="either")


def _parse(pattern: str) -> "lark.Tree[lark.Token]":
    import lark

    if len(pattern) > MAX_LENGTH or pattern.count("(") > MAX_LENGTH // 5:
        raise WugError(f"a regular expression may have {MAX_LENGTH:,} characters and {MAX_LENGTH // 5} groups")
    try:
        return _parser().parse(pattern)
    except lark.UnexpectedInput as error:
        raise WugError(
            f"cannot read the regular expression {pattern!r} at character {(error.pos_in_stream or 0) + 1}; it may have"
            " symbols, classes, groups, |, *, +, ? and {m,n}, and needs no ^ or $ because it matches whole strings"
        ) from None


def _matching(atom: str, characters: str) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            return re.findall(atom, characters, re.ASCII)
    except re.error as error:
        raise WugError(f"cannot read {str(atom)!r} in the regular expression: {error.msg}") from None


def _bounds(times: str) -> tuple[int, int | None]:
    first, comma, last = SHORTHAND.get(times, times).strip("{}").partition(",")
    least = int(first or 0)
    most = least if not comma else int(last) if last else None
    if most is not None and most < least:
        raise WugError(f"the repetition {times} has its bounds in the wrong order")
    return least, most
