"""The formula language of `where` and `expect`. It is parsed and interpreted, and reaches nothing but its names."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from pydantic_core import core_schema

from wug.core.errors import WugError, unknown

if TYPE_CHECKING:
    import lark

MAX_LENGTH = 2000
MAX_DEPTH = 100

GRAMMAR = r"""
?start: either
?either: both | either "or" both -> either
?both: negation | both "and" negation -> both
?negation: comparison | "not" negation -> negation
?comparison: sum | sum (COMPARE sum)+ -> comparison
?sum: product | sum (PLUS | MINUS) product -> arithmetic
?product: signed | product TIMES signed -> arithmetic
?signed: atom | MINUS signed -> minus
?atom: NUMBER -> number | TEXT -> text | NAME -> name | NAME "(" either ("," either)* ")" -> call | "(" either ")"
COMPARE: "<=" | ">=" | "==" | "!=" | "<" | ">"
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/" | "%"
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
TEXT: /"[^"]*"/ | /'[^']*'/
NAME: /[^\W\d]\w*(\.\w+)*/
%ignore /\s+/
"""

Value = float | str | bool
Values = Mapping[str, Value]

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "%": operator.mod}
COMPARISONS = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
FUNCTIONS: dict[str, Callable[[list[float]], float]] = {"abs": lambda x: abs(x[0]), "min": min, "max": max}


@cache
def _parser() -> "lark.Lark":
    import lark

    return lark.Lark(GRAMMAR, parser="lalr")


class Formula:
    """A condition such as `age > age2 and noun.sg != "child"` or `mean(a.verb - b.verb) > 0`."""

    def __init__(self, text: str) -> None:
        import lark

        self.text = text
        if len(text) > MAX_LENGTH:
            raise WugError(f"a formula may have at most {MAX_LENGTH:,} characters")
        try:
            self._tree: Any = _parser().parse(text)
        except lark.UnexpectedInput as error:
            rest = text[error.pos_in_stream or 0 :]
            hint = "; write == to compare" if rest.startswith("=") else ""
            raise WugError(f"cannot read the formula {text!r} at {rest[:20]!r}{hint}") from None
        self.names: frozenset[str] = frozenset(str(node.children[0]) for node in self._tree.find_data("name"))
        self.is_aggregate = False
        """Whether it takes a `mean` over all cases, and so judges the test as a whole."""
        self._check(self._tree, depth=0)
        if self._tree.data not in ("either", "both", "negation", "comparison"):
            raise WugError(f"the formula {text!r} compares nothing, so it is neither true nor false")

    def holds(self, values: Values, *, cases: Sequence[Values] = (), tolerance: float = 0.0) -> bool:
        """Numbers within `tolerance` of each other are equal. `mean` runs over `cases`."""
        return self._truth(self._tree, values, cases, tolerance)

    def _check(self, node: Any, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise WugError(f"a formula may nest at most {MAX_DEPTH} deep")
        if node.data == "call":
            function, *arguments = node.children
            if function not in (*FUNCTIONS, "mean"):
                raise unknown("function", str(function), [*FUNCTIONS, "mean"])
            if (len(arguments) == 1) != (function in ("abs", "mean")):
                raise WugError(f"{function}() takes {'one value' if len(arguments) > 1 else 'two values or more'}")
            self.is_aggregate |= function == "mean"
        for child in node.children:
            if not isinstance(child, str):
                self._check(child, depth + 1)

    def _truth(self, node: Any, *scope: Any) -> bool:
        if isinstance(value := self._value(node, *scope), bool):
            return value
        raise WugError(f"in {self.text!r}, {value!r} is neither true nor false")

    def _number(self, node: Any, *scope: Any) -> float:
        if (number := _as_number(value := self._value(node, *scope))) is None:
            raise WugError(f"in {self.text!r}, {value!r} is not a number")
        return number

    def _value(self, node: Any, values: Values, cases: Sequence[Values], tolerance: float) -> Value:
        scope = (values, cases, tolerance)
        match node.data, node.children:
            case "number", [digits]:
                return float(digits)
            case "text", [quoted]:
                return str(quoted[1:-1])
            case "name", [name]:
                if name not in values:
                    raise unknown("name", str(name), values)
                return values[name]
            case "minus", [_, operand]:
                return -self._number(operand, *scope)
            case "arithmetic", [left, sign, right]:
                try:
                    return float(ARITHMETIC[sign](self._number(left, *scope), self._number(right, *scope)))
                except ZeroDivisionError:
                    raise WugError(f"{self.text!r} divides by zero") from None
            case "call", ["mean", operand]:
                if not cases:
                    raise WugError(f"in {self.text!r}, mean() has no cases to run over")
                return math.fsum(self._number(operand, case, (), tolerance) for case in cases) / len(cases)
            case "call", [function, *arguments]:
                return FUNCTIONS[function]([self._number(argument, *scope) for argument in arguments])
            case "negation", [operand]:
                return not self._truth(operand, *scope)
            case "both", operands:
                return all(self._truth(operand, *scope) for operand in operands)
            case "either", operands:
                return any(self._truth(operand, *scope) for operand in operands)
        sides = [self._value(side, *scope) for side in node.children[::2]]
        return all(map(self._compare, sides, node.children[1::2], sides[1:], [tolerance] * len(sides)))

    def _compare(self, left: Value, sign: str, right: Value, tolerance: float) -> bool:
        if any(isinstance(side, float) and math.isnan(side) for side in (left, right)):
            raise WugError(f"a value in {self.text!r} is NaN")
        x, y = _as_number(left), _as_number(right)
        if x is not None and y is not None:
            return bool(COMPARISONS[sign](x, x if abs(x - y) <= tolerance else y))
        if sign not in ("==", "!="):
            raise WugError(f"in {self.text!r}, {left if x is None else right!r} is not a number")
        return bool(COMPARISONS[sign](left, right))

    def __str__(self) -> str:
        return self.text

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            cls, core_schema.str_schema(), serialization=core_schema.to_string_ser_schema(when_used="always")
        )


def _as_number(value: Value) -> float | None:
    """Slots hold text, so text that spells a finite number is one. The words `nan` and `infinity` stay words."""
    if not isinstance(value, str):
        return float(value)
    try:
        return number if math.isfinite(number := float(value)) else None
    except ValueError:
        return None
