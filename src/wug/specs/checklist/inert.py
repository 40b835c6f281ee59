"""Reading a pickle as a description of objects, without making any of them.

A pickle is a program that imports and calls whatever it names. Here its instructions are only parsed: a name becomes
a `Made` record that holds the name, and a call becomes one that holds the arguments.
"""

import pickletools
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wug.core.errors import Location, WugError

MAX_BYTES = 2**29
CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
LITERALS = {
    "BININT", "BININT1", "BININT2", "LONG1", "LONG4", "BINFLOAT", "BINUNICODE", "SHORT_BINUNICODE", "BINUNICODE8",
    "BINBYTES", "SHORT_BINBYTES", "BINBYTES8", "BYTEARRAY8",
}  # fmt: skip


@dataclass(eq=False, repr=False, slots=True)
class Made:
    """What calling `name` with `args` would have made, and what would then have been put into it."""

    name: str
    args: tuple[Any, ...] = ()
    state: Any = None
    items: list[Any] = field(default_factory=list)
    entries: dict[Any, Any] = field(default_factory=dict)


def read_pickle(path: Path) -> Any:
    if path.stat().st_size > MAX_BYTES:
        raise WugError(f"a saved suite may have at most {MAX_BYTES // 2**20} MiB", Location(path))
    reader = _Reader()
    try:
        for instruction, argument, _ in pickletools.genops(path.read_bytes()):
            reader.follow(instruction.name, argument)
        return reader.stack.pop()
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise WugError(f"this is not a whole pickle of protocol 3 or later ({error!s:.80})", Location(path)) from None


class _Reader:
    def __init__(self) -> None:
        self.stack: list[Any] = []
        self._marked: list[list[Any]] = []
        self._memo: dict[int, Any] = {}

    def follow(self, instruction: str, argument: Any) -> None:
        match instruction:
            case "PROTO" | "FRAME" | "STOP":
                pass
            case "MEMOIZE" | "BINPUT" | "LONG_BINPUT":
                self._memo[len(self._memo) if argument is None else argument] = self.stack[-1]
            case "MARK":
                self._marked.append(self.stack)
                self.stack = []
            case "POP" if self.stack:
                self.stack.pop()
            case "POP" | "POP_MARK":
                self._since_mark()
            case "APPEND" | "APPENDS" | "ADDITEMS":
                items = self._take(1) if instruction == "APPEND" else self._since_mark()
                getattr(self.stack[-1], "items", self.stack[-1]).extend(items)
            case "SETITEM" | "SETITEMS":
                flat = self._take(2) if instruction == "SETITEM" else self._since_mark()
                # Only text names anything of use, and hashing a nested key can take any time.
                named = ((key, value) for key, value in zip(flat[::2], flat[1::2], strict=True) if isinstance(key, str))
                getattr(self.stack[-1], "entries", self.stack[-1]).update(named)
            case "BUILD":
                state = self.stack.pop()
                self.stack[-1].state = state
            case _:
                value = self._value(instruction, argument)
                self.stack.append(value)

    def _value(self, instruction: str, argument: Any) -> Any:
        match instruction:
            case _ if instruction in LITERALS:
                return argument
            case _ if instruction in CONSTANTS:
                return CONSTANTS[instruction]
            case "BINGET" | "LONG_BINGET":
                return self._memo[argument]
            case "EMPTY_LIST" | "EMPTY_SET":
                return []
            case "EMPTY_DICT":
                return {}
            case "EMPTY_TUPLE":
                return ()
            case "TUPLE1" | "TUPLE2" | "TUPLE3":
                return self._take(int(instruction[-1]))
            case "TUPLE" | "FROZENSET":
                return self._since_mark()
            case "GLOBAL":
                return Made(argument.replace(" ", "."))
            case "STACK_GLOBAL":
                return Made(".".join(self._take(2)))
            case "REDUCE" | "NEWOBJ" | "NEWOBJ_EX":
                called, args, *_ = self._take(3 if instruction == "NEWOBJ_EX" else 2)
                return _call(called, args)
        raise ValueError(f"it has the instruction {instruction}")

    def _take(self, count: int) -> tuple[Any, ...]:
        return tuple(reversed([self.stack.pop() for _ in range(count)]))

    def _since_mark(self) -> tuple[Any, ...]:
        values, self.stack = self.stack, self._marked.pop()
        return tuple(values)


def _call(called: Made, args: tuple[Any, ...]) -> Made:
    if not isinstance(args, tuple):
        raise TypeError("a call has no arguments")
    match args:
        # dill fills a function's closure with a later `setattr`; older versions gave the contents at once.
        case (Made() as cell, "cell_contents", contents):
            cell.args = (contents,)
    return Made(called.name, args)
